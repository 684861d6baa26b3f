# NiFi writes "1 bytes" too.
unit-bytes = { $n } bytes
unit-kilobytes = { $n } KB
unit-megabytes = { $n } MB
unit-gigabytes = { $n } GB
unit-terabytes = { $n } TB

unit-milliseconds = { $n } ms
unit-seconds = { $n } s
unit-minutes = { $n } min
unit-hours = { $n } h
unit-days = { $n } d

unit-per-second = { $n }/s
unit-per-minute = { $n }/min
unit-per-hour = { $n }/h
unit-per-day = { $n }/day

unit-percent = { $n }%
