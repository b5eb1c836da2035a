# What the words of dates and amounts mean. docs/values.md describes the tables.
calendar: jalali
years:
  - {calendar: jalali, first: 0, last: 99}
  - {calendar: jalali, first: 1200, last: 1499}
  - {calendar: gregorian, first: 1583, last: 2999}
slash_is_decimal: true
point_groups: true
week_starts: [6]
# The first are endings: ordinals (بیست و یکمین), the ezafe and the adjective (تومانی).
fillers: [ام, مین, م, ی, یی, ای, ها, های, از, در, طی, طول, ظرف, حدود, بیش از, نزدیک به, تاریخ, مورخ, مورخه,
  مبلغ, مبارک, الحرام, حسینی, فصل, برج, مالی, راس, حوالی, مدت, به مدت, سعید]
short_for:
  هزار میلیارد تومان: [همت]
  امروز شب: [امشب]
  دیروز شب: [دیشب]
  پریروز شب: [پریشب]
  تا امروز: [تاکنون, تا به امروز, تا الان, تا به حال]

numbers:
  0: [صفر]
  1: [یک, یه, اول, نخست, اولین, نخستین]
  2: [دو]
  3: [سه, سوم]
  4: [چهار, چار, چهارم]
  5: [پنج, پنجم]
  6: [شش, شیش]
  7: [هفت]
  8: [هشت]
  9: [نه]
  10: [ده, دهم]
  11: [یازده]
  12: [دوازده]
  13: [سیزده]
  14: [چهارده]
  15: [پانزده, پونزده]
  16: [شانزده, شونزده]
  17: [هفده, هیفده]
  18: [هجده, هیجده, هژده]
  19: [نوزده]
  20: [بیست]
  30: [سی]
  40: [چهل]
  50: [پنجاه]
  60: [شصت, شست]
  70: [هفتاد]
  80: [هشتاد]
  90: [نود]
  200: [دویست]
  300: [سیصد]
  500: [پانصد, پونصد]
scales:
  100: [صد]
  1000: [هزار]
  1000000: [میلیون, ملیون, میلون]
  1000000000: [میلیارد, ملیارد, میلیاد, بیلیون]
  1000000000000: [تریلیون]
fractions:
  2: [نیم]
  3: [سوم]
  4: [چهارم, ربع]
  5: [پنجم]
  10: [دهم]
  100: [صدم]
  1000: [هزارم]
number_words:
  and: [و]
  point: [ممیز]
  minus: [منفی, منهای]
  to: [تا, الی, لغایت, یا]
  between: [بین, فاصله]
  vague: [چند, چندین, ده‌ها, صدها, هزاران, میلیون‌ها, میلیاردها]
  percent: [درصد, واحد درصد]
date_words:
  less: [کم]
  until: [به, مانده به]
  anchor: [از]
  zone: [به وقت]

eras:
  jalali: [شمسی, خورشیدی, هجری شمسی, هجری خورشیدی, ه.ش, ه ش, ش, هجری]
  hijri: [قمری, هجری قمری, ه.ق, ه ق, ق, هجری]
  gregorian: [میلادی, م]
  bce: [پیش از میلاد, قبل از میلاد, ق.م]
months:
  jalali:
    1: [فروردین, حمل]
    2: [اردیبهشت, ثور]
    3: [خرداد, جوزا]
    4: [تیر, سرطان]
    5: [مرداد, امرداد, اسد]
    6: [شهریور, سنبله]
    7: [مهر, میزان]
    8: [آبان, عقرب]
    9: [آذر, قوس]
    10: [دی, جدی]
    11: [بهمن, دلو]
    12: [اسفند, حوت]
  hijri:
    1: [محرم, محرم الحرام]
    2: [صفر]
    3: [ربیع الاول]
    4: [ربیع الثانی, ربیع الآخر]
    5: [جمادی الاول, جمادی الاولی]
    6: [جمادی الثانی, جمادی الآخر]
    7: [رجب]
    8: [شعبان]
    9: [رمضان]
    10: [شوال]
    11: [ذی القعده, ذیقعده, ذوالقعده]
    12: [ذی الحجه, ذیحجه, ذوالحجه]
  gregorian:
    1: [ژانویه, جنوری, جنو]
    2: [فوریه, فبروری]
    3: [مارس, مارچ]
    4: [آوریل, آپریل]
    5: [مه, می]
    6: [ژوئن, جون]
    7: [ژوئیه, ژویه, جولای, جول]
    8: [اوت, آگوست, اگست]
    9: [سپتامبر, سپتمبر]
    10: [اکتبر, اکتوبر]
    11: [نوامبر, نومبر]
    12: [دسامبر, دسمبر, دسم]
days:
  middle: [نیمه]
  last: [آخرین روز]
  first: [اولین روز, نخستین روز]
weekdays:
  1: [دوشنبه]
  2: [سه‌شنبه]
  3: [چهارشنبه]
  4: [پنجشنبه, پنچشنبه]
  5: [جمعه]
  6: [شنبه]
  7: [یکشنبه]
named_days:
  - {calendar: jalali, month: 1, day: 1, words: [نوروز, عید نوروز]}
  - {calendar: jalali, month: 1, day: 13, words: [سیزده بدر, سیزده به در]}
  - {calendar: jalali, month: 9, day: 30, words: [شب یلدا, شب چله]}
  - {calendar: hijri, month: 1, day: 9, words: [تاسوعا]}
  - {calendar: hijri, month: 1, day: 10, words: [عاشورا]}
  - {calendar: hijri, month: 2, day: 20, words: [اربعین]}
  - {calendar: hijri, month: 10, day: 1, words: [عید فطر, عید سعید فطر]}
  - {calendar: hijri, month: 12, day: 10, words: [عید قربان, عید سعید قربان]}
  - {calendar: hijri, month: 12, day: 18, words: [عید غدیر, عید غدیر خم]}

units:
  minute: [دقیقه]
  hour: [ساعت]
  day: [روز, شب, روزه, شبانه‌روز]
  week: [هفته]
  month: [ماه, ماهه]
  year: [سال, ساله]
  decade: [دهه]
  century: [قرن, سده]
marks:
  second: [ثانیه]
  minute: [دقیقه]
parts:
  start: [ابتدا, آغاز, آغازین, اوایل, اول, نخست, شروع]
  middle: [اواسط, میانه, وسط]
  end: [اواخر, پایان, انتها, آخر]
  half: [نیمه]
  spring: [بهار]
  summer: [تابستان]
  autumn: [پاییز]
  winter: [زمستان]
directions:
  last: [گذشته, اخیر, پیشین]
  this: [جاری, این, همین]
  next: [آینده, آتی]
  ago: [پیش, قبل]
  later: [دیگر, دیگه, بعد]
  same: [همان, آن]
relative:
  day:
    -3: [پس پریروز]
    -2: [پریروز]
    -1: [دیروز]
    0: [امروز]
    1: [فردا]
    2: [پس‌فردا]
    3: [پس پس‌فردا, پسون‌فردا, پسان‌فردا]
  year:
    -2: [پیارسال, پیرارسال]
    -1: [پارسال]
    0: [امسال]

periods:
  morning: [صبح, بامداد, سحر, سحرگاه, صبحگاه, پیش از ظهر, قبل از ظهر, ق.ظ]
  noon: [ظهر]
  afternoon: [عصر, بعد از ظهر, ب.ظ]
  evening: [غروب, شامگاه]
  night: [شب, نیمه‌شب]
minutes:
  15: [ربع, یک ربع, یه ربع]
  30: [نیم]

currencies:
  - {name: toman, words: [تومان, تومن], decimals: 0}
  - {name: rial, words: [ریال, ﷼], decimals: 0}
  - {name: rial, code: IRR, qualifiers: [ایران], decimals: 0}
  - {name: rial, code: SAR, qualifiers: [سعودی, عربستان]}
  - {name: dollar, words: [دلار, دالر]}
  - {name: dollar, code: USD, qualifiers: [آمریکا]}
  - {name: dollar, code: CAD, qualifiers: [کانادا]}
  - {name: dollar, code: AUD, qualifiers: [استرالیا]}
  - {name: euro, code: EUR, words: [یورو]}
  - {name: pound, words: [پوند]}
  - {name: pound, code: GBP, qualifiers: [انگلیس, استرلینگ]}
  - {name: dirham, words: [درهم]}
  - {name: dirham, code: AED, qualifiers: [امارات]}
  - {name: dinar, words: [دینار]}
  - {name: dinar, code: IQD, qualifiers: [عراق], decimals: 0}
  - {name: lira, words: [لیر, لیره]}
  - {name: lira, code: TRY, qualifiers: [ترکیه]}
  - {name: yen, code: JPY, words: [ین], qualifiers: [ژاپن]}
  - {name: yuan, code: CNY, words: [یوان], qualifiers: [چین]}
  - {name: ruble, words: [روبل]}
  - {name: rupee, words: [روپیه]}
  - {name: franc, words: [فرانک]}
  - {name: afghani, code: AFN, words: [افغانی], decimals: 0}
  - {name: cent, words: [سنت], per: {dollar: 100, euro: 100}}
