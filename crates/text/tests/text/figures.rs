use std::time::Duration;

use headroom_text::{
    Lang::{self, En, Ru},
    tr,
};

#[test]
fn sizes_read_as_in_nifi() {
    for (bytes, text) in [
        (0, "0 bytes"),
        (1, "1 bytes"),
        (1024, "1,024 bytes"),
        (1025, "1 KB"),
        (1536, "1.5 KB"),
        (1 << 20, "1,024 KB"),
        (1 << 30, "1,024 MB"),
        (3 << 40, "3 TB"),
        // Java's NumberFormat rounds a tie to the even digit.
        (1152, "1.12 KB"),
    ] {
        assert_eq!(En.size(bytes), text);
    }
}

#[test]
fn status_fields_read_as_in_nifi() {
    assert_eq!(En.pair(10_000, 10_240_000), "10,000 (9.77 MB)");
    assert_eq!(En.pair(0, 0), "0 (0 bytes)");
    assert_eq!(En.read_write(0, 1536), "0 bytes / 1.5 KB");
    let time = Duration::from_millis(1250);
    assert_eq!(En.tasks_time(1234, time), "1,234 / 00:00:01.250");
}

#[test]
fn russian_has_its_own_separators_and_plurals() {
    assert_eq!(Ru.pair(10_000, 10_240_000), "10\u{a0}000 (9,77 МБ)");
    let sizes = [1, 2, 5, 12, 22].map(|bytes| Ru.size(bytes));
    assert_eq!(
        sizes,
        ["1 байт", "2 байта", "5 байт", "12 байт", "22 байта"]
    );
    assert_eq!(tr!(Ru, "unit-bytes", n = 1.999), "2 байта");
}

#[test]
fn durations_round_to_two_units() {
    for (millis, text) in [
        (0, "0 s"),
        (250, "250 ms"),
        (1500, "1.5 s"),
        (59_700, "1 min"),
        (150_000, "2 min 30 s"),
        (3_929_000, "1 h 5 min"),
        (86_399_000, "1 d"),
        (273_600_000, "3 d 4 h"),
    ] {
        assert_eq!(En.duration(Duration::from_millis(millis)), text);
    }
    assert_eq!(En.duration(Duration::from_micros(20)), "0.02 ms");
    assert_eq!(Ru.duration(Duration::from_secs(150)), "2 мин 30 с");
}

#[test]
fn the_clock_counts_days_apart() {
    assert_eq!(En.clock(Duration::from_millis(330_999)), "00:05:30");
    assert_eq!(En.clock(Duration::from_secs(51 * 3600)), "2 d 03:00:00");
}

#[test]
fn slow_rates_take_a_longer_unit() {
    let rates = [1250.4, 12.34, 0.5, 2.0 / 3600.0, 0.0, -0.5].map(|rate| En.rate(rate));
    assert_eq!(
        rates,
        ["1,250/s", "12.3/s", "30/min", "2/h", "0/s", "-30/min"]
    );
    assert_eq!(En.percent(61.0), "61%");
}

#[test]
fn extreme_numbers_never_panic() {
    assert_eq!(En.number(-0.001, 2), "0");
    assert_eq!(tr!(Ru, "unit-bytes", n = f64::NAN), "— байт");
    assert!(Ru.size(u64::MAX).ends_with("ТБ"));
    assert!(tr!(Ru, "unit-bytes", n = 1e30).ends_with("байт"));
    assert!(En.duration(Duration::MAX).contains(" d"));
}

#[test]
fn language_tags_are_read_in_any_spelling() {
    let langs = ["ru", "RU-ru", "ru_RU.UTF-8", "en-GB", "de"].map(Lang::from_code);
    assert_eq!(langs, [Some(Ru), Some(Ru), Some(Ru), Some(En), None]);
}
