"""The linear-chain CRF that proposes names, cuts words and tags parts of speech."""
