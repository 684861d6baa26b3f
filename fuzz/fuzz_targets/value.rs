//! Sizes, periods, CRON expressions and tables of rates.
#![no_main]

use std::{fmt::Debug, str::FromStr};

use headroom_flow::{Bytes, Cron, CronDialect, Period, RateTable, ValueError};

fn survives_writing<T: FromStr<Err = ValueError> + ToString + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse(), Ok(value));
    }
}

headroom_fuzz::target!(|text: &str| {
    survives_writing::<Bytes>(text);
    survives_writing::<Period>(text);
    survives_writing::<RateTable>(text);
    let now = 1_767_225_600;
    for &dialect in CronDialect::ALL {
        if let Ok(cron) = Cron::parse(text, dialect) {
            assert!(cron.next_after(now).is_none_or(|next| next > now));
        }
    }
});
