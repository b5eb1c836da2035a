# In modern text an early year may be Hijri or Western, or lack its century, as in عام 67.
years:
  - {first: 1, last: 1299}
