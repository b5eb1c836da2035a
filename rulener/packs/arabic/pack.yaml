format: 1
extends: arabic-common
description: Modern Standard Arabic, as in news and on the web.
