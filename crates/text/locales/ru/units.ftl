unit-bytes =
    { $n ->
        [few] { $n } байта
       *[other] { $n } байт
    }
unit-kilobytes = { $n } КБ
unit-megabytes = { $n } МБ
unit-gigabytes = { $n } ГБ
unit-terabytes = { $n } ТБ

unit-milliseconds = { $n } мс
unit-seconds = { $n } с
unit-minutes = { $n } мин
unit-hours = { $n } ч
unit-days = { $n } сут

unit-per-second = { $n }/с
unit-per-minute = { $n }/мин
unit-per-hour = { $n }/ч
unit-per-day = { $n }/сут

unit-percent = { $n }%
