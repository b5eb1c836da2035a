# The words that `rulener coref` reasons with. An edit works on the next run.

# The tagger's feature for a word that is bound to a modifier after it.
construct: Ezafe=Yes

# The model sees every word of a group as the group's first word.
# `attached` forms are the ones written onto a word, as in مدادش.
pronouns:
  - words: [وی, او, ایشان]
    attached: [ش, اش, یش]
    person: 3
    number: singular
    animate: true
  - words: [آنها, آنان, اینها, اینان, همانها]
    attached: [شان, یشان, اشان]
    person: 3
    number: plural
  - words: [آن]
    person: 3
    number: singular
    animate: false
  - words: [این, همین, همان]
    person: 3
    number: singular
    animate: false
  - words: [آنجا, اینجا, همانجا]
    person: 3
    number: singular
    animate: false
    label: LOC
  - words: [خود, خویش, خویشتن]
    reflexive: true
  - words: [من, بنده, اینجانب]
    attached: [م, ام, یم]
    person: 1
    number: singular
    animate: true
  - words: [ما]
    attached: [مان, یمان, امان]
    person: 1
    number: plural
  - words: [شما, تو]
    attached: [ت, ات, یت, تان, یتان, اتان]
    person: 2

demonstratives: [این, آن, همین, همان, چنین, چنان]

# Words after a noun that point back, as in طرح مذکور.
back_references: [مذکور, مزبور, یادشده, فوق, نامبرده]

# Words before a name that are no part of it.
titles: [
  آقای, آقا, خانم, جناب, سرکار, دکتر, مهندس, استاد, پروفسور, حاج, حاجی, سید, سیده, شیخ, میرزا,
  حضرت, امام, آیت‌الله, آیت, الله, العظمی, حجت‌الاسلام, حجت, الاسلام, والمسلمین, المسلمین, علامه,
  سردار, سرلشکر, سرتیپ, سرهنگ, سرگرد, سروان, دریادار, ژنرال, شهید, مرحوم, زنده‌یاد, بانو, شاهزاده,
]

# Nouns that say what a name is: استان بوشهر is بوشهر, and این استان can refer to it.
class_nouns:
  LOC: [
    کشور, استان, شهرستان, شهر, کلانشهر, روستا, روستای, ایالت, جزیره, بندر, منطقه, محله, قاره, پایتخت,
    سرزمین, دهستان, شهرک,
  ]
  ORG: [
    تیم, باشگاه, شرکت, سازمان, وزارت, وزارتخانه, اداره, نهاد, بانک, دانشگاه, حزب, گروه, گروهک, جنبش,
    خبرگزاری, روزنامه, شبکه, موسسه, بنیاد, فدراسیون, کمیته, کمیسیون, شورا, انجمن, اتحادیه, کارخانه,
  ]

# Other nouns for places, which آنجا can refer to.
places: [
  خانه, منزل, اتاق, مدرسه, کلاس, کتابخانه, بیمارستان, مسجد, حرم, بازار, مغازه, فروشگاه, رستوران, هتل,
  پارک, باغ, مزرعه, جنگل, کوه, ساحل, ده, دهکده, خیابان, کوچه, میدان, فرودگاه, ایستگاه, ورزشگاه, موزه,
  سینما, زندان, قلعه, کاخ, کارگاه, غار,
]

# The words that make a phrase the speaker of a report, alone or in a compound verb.
speech: [
  گفت, گفتند, افزود, افزودند, گوید, می‌گوید, نوشت, اظهار, تصریح, خاطرنشان, تاکید, بیان, عنوان, اعلام,
  ادامه, اضافه, یادآور, ابراز, توضیح, خبر, اشاره, اذعان, متذکر, پرسید,
]

# Words that join the parts of one noun phrase.
joiners: [و]

# Phrases that name the same thing, as lexicon rows with one `id` do.
aliases:
  - [ایران, جمهوری اسلامی, جمهوری اسلامی ایران, ایران اسلامی, کشورمان, کشور ما]
  - [آمریکا, ایالات متحده, ایالات متحده آمریکا]
  - [انگلیس, انگلستان, بریتانیا]
  - [عربستان, عربستان سعودی]
  - [اسرائیل, رژیم صهیونیستی]
  - [امارات, امارات متحده عربی]
  - [شوروی, اتحاد جماهیر شوروی]
  - [سازمان ملل, سازمان ملل متحد]
  - [مجلس, مجلس شورای اسلامی]
  - [سپاه, سپاه پاسداران, سپاه پاسداران انقلاب اسلامی]
  - [رئیس جمهور, رییس جمهور, رئیس جمهوری, رییس جمهوری]
  - [رهبر انقلاب, مقام معظم رهبری, رهبر معظم انقلاب, رهبر معظم انقلاب اسلامی, رهبر انقلاب اسلامی]
  - [وزارت خارجه, وزارت امور خارجه]
  - [وزیر خارجه, وزیر امور خارجه]
  - [صدا و سیما, رسانه ملی]
  - [برجام, برنامه جامع اقدام مشترک, توافق هسته‌ای]
  - [پیامبر, پیامبر اکرم, پیامبر اسلام, رسول خدا, رسول اکرم]
  - [خدا, خداوند, پروردگار]
  - [قرآن, قرآن کریم, قرآن مجید]
