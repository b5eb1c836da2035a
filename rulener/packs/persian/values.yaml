# What the words of dates and amounts mean. docs/values.md describes the tables.
calendar: jalali
years:
  - {calendar: jalali, first: 0, last: 99}
  - {calendar: jalali, first: 1200, last: 1499}
  - {calendar: gregorian, first: 1583, last: 2999}
slash_is_decimal: true
# Most are endings: ordinals (بیست و یکمین), the ezafe and the adjective (تومانی).
fillers: [ماه, روز, شب, درصد, ام, مین, م, ین, ی, یی]

numbers:
  0: [صفر]
  1: [یک, یه, اول, نخست]
  2: [دو]
  3: [سه, سوم]
  4: [چهار]
  5: [پنج]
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
  17: [هفده]
  18: [هجده, هیجده]
  19: [نوزده]
  20: [بیست]
  30: [سی]
  40: [چهل]
  50: [پنجاه]
  60: [شصت]
  70: [هفتاد]
  80: [هشتاد]
  90: [نود]
  200: [دویست]
  300: [سیصد]
  500: [پانصد, پونصد]
scales:
  100: [صد]
  1000: [هزار]
  1000000: [میلیون, ملیون]
  1000000000: [میلیارد, ملیارد, بیلیون]
  1000000000000: [تریلیون]
fractions:
  2: [نیم]
  10: [دهم]
  100: [صدم]
number_words:
  and: [و]
  point: [ممیز]
  minus: ["-", "−", منفی]

eras:
  jalali: [شمسی, خورشیدی, هجری شمسی, هجری خورشیدی, ه.ش, ه ش, ش, هجری]
  hijri: [قمری, هجری قمری, ه.ق, ه ق, ق, هجری]
  gregorian: [میلادی, م]
  bce: [پیش از میلاد, قبل از میلاد, ق.م]
months:
  jalali:
    1: [فروردین]
    2: [اردیبهشت]
    3: [خرداد]
    4: [تیر]
    5: [مرداد, امرداد]
    6: [شهریور]
    7: [مهر]
    8: [آبان]
    9: [آذر]
    10: [دی]
    11: [بهمن]
    12: [اسفند]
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
    1: [ژانویه]
    2: [فوریه]
    3: [مارس]
    4: [آوریل, آپریل]
    5: [مه, می]
    6: [ژوئن]
    7: [ژوئیه, جولای]
    8: [اوت, آگوست]
    9: [سپتامبر]
    10: [اکتبر]
    11: [نوامبر]
    12: [دسامبر]
days:
  middle: [نیمه]
  last: [آخرین روز]
weekdays:
  1: [دوشنبه]
  2: [سه‌شنبه]
  3: [چهارشنبه]
  4: [پنجشنبه]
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
  - {calendar: hijri, month: 10, day: 1, words: [عید فطر]}
  - {calendar: hijri, month: 12, day: 10, words: [عید قربان]}
  - {calendar: hijri, month: 12, day: 18, words: [عید غدیر]}

units:
  day: [روز, شب]
  week: [هفته]
  month: [ماه]
  year: [سال]
directions:
  last: [گذشته, پیش, قبل]
  this: [جاری, این]
  next: [آینده, آتی, دیگر, دیگه]
relative:
  day:
    -2: [پریروز, پریشب]
    -1: [دیروز, دیشب]
    0: [امروز, امشب]
    1: [فردا]
    2: [پس‌فردا]
  year:
    -1: [پارسال]
    0: [امسال]

periods:
  morning: [صبح, بامداد, سحر, سحرگاه, صبحگاه, پیش از ظهر, قبل از ظهر, ق.ظ, AM]
  noon: [ظهر]
  afternoon: [عصر, بعد از ظهر, ب.ظ, PM]
  evening: [غروب, شامگاه]
  night: [شب, نیمه‌شب, امشب, دیشب, پریشب,
    شنبه‌شب, یکشنبه‌شب, دوشنبه‌شب, سه‌شنبه‌شب, چهارشنبه‌شب, پنجشنبه‌شب, جمعه‌شب]
minutes:
  15: [ربع, یک ربع, یه ربع]
  30: [نیم]

currencies:
  - {name: toman, words: [تومان, تومن]}
  - {name: rial, words: [ریال, ﷼]}
  - {name: rial, code: IRR, words: [ریال ایران]}
  - {name: rial, code: SAR, words: [ریال سعودی, ریال عربستان]}
  - {name: dollar, words: [دلار, $]}
  - {name: dollar, code: USD, words: [دلار آمریکا]}
  - {name: dollar, code: CAD, words: [دلار کانادا]}
  - {name: dollar, code: AUD, words: [دلار استرالیا]}
  - {name: euro, code: EUR, words: [یورو, €]}
  - {name: pound, words: [پوند]}
  - {name: pound, code: GBP, words: [پوند انگلیس, پوند استرلینگ, £]}
  - {name: dirham, words: [درهم]}
  - {name: dirham, code: AED, words: [درهم امارات]}
  - {name: dinar, words: [دینار]}
  - {name: dinar, code: IQD, words: [دینار عراق]}
  - {name: lira, words: [لیر, لیره]}
  - {name: lira, code: TRY, words: [لیر ترکیه]}
  - {name: yen, code: JPY, words: [ین]}
  - {name: yuan, code: CNY, words: [یوان, یوآن]}
  - {name: ruble, words: [روبل]}
  - {name: rupee, words: [روپیه]}
  - {name: franc, words: [فرانک]}
  - {name: afghani, code: AFN, words: [افغانی]}
  - {name: cent, words: [سنت]}
