use headroom_flow::{fields::Value, *};

#[test]
fn sizes_are_powers_of_1024_in_any_case() {
    for (text, bytes) in [
        ("0B", 0),
        ("1.5 kb", 1536),
        ("1 GB", 1 << 30),
        ("2TB", 2 << 40),
        ("0.3 KB", 307),
    ] {
        assert_eq!(text.parse(), Ok(Bytes(bytes)), "{text}");
    }
}

#[test]
fn a_size_is_matched_whole_where_nifi_would_misread_it() {
    for (text, error) in [
        ("1,5 GB", ValueError::Comma),
        ("-1 GB", ValueError::Negative),
        ("1 GiB", ValueError::SizeUnit),
        ("1000", ValueError::SizeUnit),
        ("1.2.3 MB", ValueError::NotANumber),
    ] {
        assert_eq!(text.parse::<Bytes>(), Err(error), "{text}");
    }
    assert_eq!(".5 GB".parse(), Ok(Bytes(1 << 29)));
}

#[test]
fn periods_take_every_spelling_and_no_compounds() {
    for (text, secs) in [
        ("1d", 86_400),
        ("15 m", 900),
        ("10 minute", 600),
        ("1.5 h", 5_400),
        ("2 WKS", 1_209_600),
    ] {
        assert_eq!(text.parse(), Ok(Period::from_secs(secs)), "{text}");
    }
    assert_eq!(".5 sec".parse(), Ok(Period::from_millis(500)));
    assert_eq!(
        "1 min 30 sec".parse::<Period>(),
        Err(ValueError::PeriodUnit)
    );
    assert_eq!("0".parse::<Period>(), Err(ValueError::PeriodUnit));
}

fn typed<T: Value + Default>(text: &str) -> Result<T, ValueError> {
    let mut value = T::default();
    value.read(text).map(|()| value)
}

#[test]
fn a_number_is_read_alike_in_every_kind_of_field() {
    for text in [
        "5000",
        " +5000 ",
        "5 000",
        "5\u{a0}000.0",
        "5e3",
        "0.5E+4",
        "50000e-1",
        "5000.",
    ] {
        assert_eq!(typed(text), Ok(5_000_u64), "{text}");
        assert_eq!(typed(text), Ok(5_000.0), "{text}");
        assert_eq!(typed(&format!("{text} KB")), Ok(Bytes(5_120_000)), "{text}");
        assert_eq!(
            typed(&format!("{text}ms")),
            Ok(Period::from_secs(5)),
            "{text}"
        );
    }
    for text in [
        "5 0", "50 00", "5e", "e3", ".", "1.2.3", "inf", "NaN", "0x10",
    ] {
        assert_eq!(typed::<u64>(text), Err(ValueError::NotANumber), "{text}");
        assert_eq!(typed::<f64>(text), Err(ValueError::NotANumber), "{text}");
        assert!(typed::<Bytes>(&format!("{text} KB")).is_err(), "{text}");
    }
}

#[test]
fn a_count_is_exact_and_never_a_guess() {
    assert_eq!(typed("10,000"), Ok(10_000_u64));
    assert_eq!(typed("9007199254740993"), Ok(9_007_199_254_740_993_u64));
    for text in ["1.5", "1e-1", "10.000", "1e-999"] {
        assert_eq!(typed::<u64>(text), Err(ValueError::NotWhole), "{text}");
    }
    assert!(matches!(
        typed::<u64>("1e999"),
        Err(ValueError::TooLarge(_))
    ));
}

#[test]
fn a_clock_has_sixty_minutes_and_seconds() {
    let millis = |text| Period::from_clock(text, "сут").map(Period::millis);
    assert_eq!(millis("00:59:59.5"), Some(3_599_500));
    assert_eq!(millis("36:00:00"), Some(129_600_000));
    for text in ["1 d 12:00:00", "1d 12:00:00", "1\u{a0}сут 12:00:00"] {
        assert_eq!(millis(text), Some(129_600_000), "{text}");
    }
    for text in [
        "00:99:99",
        "00:60:00",
        "00:00:60",
        "5:30",
        "1:2:3:4",
        "0::0",
        "1 h 00:00:00",
    ] {
        assert_eq!(millis(text), None, "{text}");
    }
}

#[test]
fn values_are_written_as_people_type_them() {
    for text in [
        "0 sec",
        "0.075 ms",
        "90 sec",
        "1.5 sec",
        "1 min",
        "10 mins",
        "365000 days",
    ] {
        assert_eq!(text.parse::<Period>().unwrap().to_string(), text);
    }
    for text in ["0 B", "1025 B", "1.5 MB", "160 MB", "1 GB"] {
        assert_eq!(text.parse::<Bytes>().unwrap().to_string(), text);
    }
    assert_eq!("365000 days".parse::<Period>().unwrap().nanos(), u64::MAX);
}

#[test]
fn the_cron_dialects_number_weekdays_differently() {
    // 2026-01-01 was a Thursday.
    let start = 1_767_225_600;
    let days = |text, dialect| {
        (Cron::parse(text, dialect)
            .unwrap()
            .next_after(start)
            .unwrap()
            - start)
            / 86_400
    };
    assert_eq!(days("0 0 0 ? * 1", CronDialect::Spring), 4);
    assert_eq!(days("0 0 0 ? * 7", CronDialect::Spring), 3);
    assert_eq!(days(" 0 0 0 ? * 1", CronDialect::Quartz), 3);
    assert_eq!(days("0 0 0 1 1 ? 2027", CronDialect::Quartz), 365);
    assert_eq!(days("0 0 0 L * ?", CronDialect::Spring), 30);
    assert!(Cron::parse("0 0 0 1 1 ? 2027", CronDialect::Spring).is_err());
}

/// Each line of the file is a dialect, an expression, a moment, and the next two firings that
/// Quartz 2.3.2 or Spring 7.0.8 gave for them.
#[test]
fn cron_fires_when_quartz_and_spring_do() {
    for line in include_str!("samples/cron.txt").lines() {
        let [dialect, text, moments] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let cron = Cron::parse(text, dialect.parse().unwrap()).expect(line);
        let moments: Vec<i64> = moments.split(' ').map(|it| it.parse().unwrap()).collect();
        let ours = std::iter::successors(Some(moments[0]), |&it| cron.next_after(it));
        assert_eq!(ours.take(3).collect::<Vec<_>>(), moments, "{line}");
        if cron.fits_spring() {
            let again = Cron::parse(&cron.to_spring(), CronDialect::Spring).expect(line);
            assert_eq!(again.next_after(moments[0]), moments.get(1).copied());
        }
    }
}

#[test]
fn what_is_no_cron_expression_is_refused() {
    for text in [
        "",
        "* * * * *",
        "60 * * * * ?",
        "0 0 24 * * ?",
        "0 0 0 0 * ?",
        "0 0 0 1 13 ?",
        "0 0 0 ? * 8",
        "0 0 0 ? * MO",
        "0 0 0 ? * MON#0",
        "0 0 0 32W * ?",
        "0 0 0 , * ?",
        "0 0/-1 0 * * ?",
        "0 0 0 * * ? 2030-2028",
        "0 0 0 * * ? * text",
        "0 0 0 * * ё",
    ] {
        for &dialect in CronDialect::ALL {
            assert_eq!(Cron::parse(text, dialect), Err(ValueError::NotACron));
        }
    }
    assert!(Cron::parse("0 0 22-6 * * ?", CronDialect::Spring).is_err());
}

#[test]
fn a_cron_date_may_be_rare_or_never_come() {
    let next = |text| {
        Cron::parse(text, CronDialect::Quartz)
            .unwrap()
            .next_after(1_767_225_600)
    };
    assert_eq!(next("0 0 0 31 2 ?"), None);
    assert_eq!(next("0 0 0 1 1 ? 2020"), None);
    // 2028-02-29, and 2032-02-29, which is the next fifth Sunday of a February.
    assert_eq!(next("0 0 0 29 2 ?"), Some(1_835_395_200));
    assert_eq!(next("0 0 0 ? 2 1#5"), Some(1_961_625_600));
}

#[test]
fn a_table_of_rates_reads_as_spreadsheets_save_it() {
    let expected = [(Period::ZERO, 10.0), (Period::from_secs(300), 2.5)];
    for text in [
        "0,10\n300,2.5",
        "\u{feff}Orders\r\ntime;rate\r\n0;10\r\n;\r\n300;2,5\r\n",
        "00:00\t10\n00:05\t2.5\t\n",
        "\"0 sec\",\"10\"\n\"5 mins\",\"2,5\"",
        "0 10\r5 mins 2.5\r",
        "Rate,Time,Note\n10,0,quiet\n2.5,300,2 of 3 down",
        ";minutes;FlowFiles per minute\n;0;600\n;5;150",
        "Время, мин;Скорость в час\n0;36\u{a0}000\n5;9.000,0",
        "time,orders per 10 sec\n0,100\n300,25",
        "time,rate (5 min average)\n0,10\n300,2.5",
        "0;10,0\n300;2,500",
        "Orders, at peak time\n\t0,10\n300,2.5\t",
        "Hourly load, Monday\n\"0,10\"\n\"300,2.5\"",
        "count,time\n10,0\n2.5,300",
    ] {
        assert_eq!(
            text.parse::<RateTable>().unwrap().rows(),
            expected,
            "{text}"
        );
    }
    for text in [
        "0;1\n1,500 sec;2",
        "0,1\n60,2,5",
        "60,1\n0,2",
        "0,1\n60,fast",
    ] {
        assert_eq!(
            text.parse::<RateTable>(),
            Err(ValueError::Line(2)),
            "{text}"
        );
    }
}

#[test]
fn a_mark_in_a_rate_is_read_as_the_rest_of_its_table_shows() {
    let last = |text: &str| text.parse::<RateTable>().map(|it| it.rows()[1].1);
    assert_eq!(last("0;2,5\n60;1.250"), Ok(1_250.0));
    assert_eq!(last("0;2.5\n60;1,250"), Ok(1_250.0));
    assert_eq!(last("0;2\n60;1.250"), Ok(1.25));
    assert_eq!(last("0;2\n60;1,250"), Err(ValueError::UnclearNumber(2)));
}
