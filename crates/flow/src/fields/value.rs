//! How each kind of value is shown and read.

use std::collections::BTreeMap;

use crate::{
    Bytes, Cron, CronDialect, Period, Prioritizer, RateTable, ValueError,
    cells::ungrouped,
    number::Decimal,
    types::{Property, PropertyKind},
};

/// The control that suits a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Text,
    /// Several lines.
    Lines,
    Count,
    Number,
    Size,
    Period,
    /// `true` or `false`.
    Flag,
    Choice(&'static [&'static str]),
    /// Some of these, in order, with commas between.
    List(&'static [&'static str]),
}

pub trait Value {
    fn input(&self) -> Input;
    fn show(&self) -> String;
    fn read(&mut self, text: &str) -> Result<(), ValueError>;

    /// As a count, bytes or seconds.
    fn magnitude(&self) -> Option<f64> {
        None
    }

    /// For what the type alone does not guarantee.
    fn check(&self) -> Result<(), ValueError> {
        Ok(())
    }
}

/// Reads a whole number, which may be grouped in threes as the canvas shows it.
pub(crate) fn read_count(text: &str) -> Result<u64, ValueError> {
    let text = text.trim();
    let number = Decimal::read(ungrouped(text, ',').as_deref().unwrap_or(text))?;
    // `10.000` is ten thousand in some countries.
    let unclear = text.contains('.') && ungrouped(text, '.').is_some();
    if unclear || !number.is_whole() {
        return Err(ValueError::NotWhole);
    }
    u64::try_from(number.times(1)).map_err(|_| ValueError::TooLarge(u64::MAX as f64))
}

fn read_number(text: &str) -> Result<f64, ValueError> {
    let number = Some(Decimal::read(text)?.float()).filter(|it| it.is_finite());
    number.ok_or(ValueError::NotANumber)
}

macro_rules! value {
    ($($kind:ty: $input:ident, $read:expr, $magnitude:expr;)*) => {$(
        impl Value for $kind {
            fn input(&self) -> Input {
                Input::$input
            }

            fn show(&self) -> String {
                self.to_string()
            }

            fn read(&mut self, text: &str) -> Result<(), ValueError> {
                let read: fn(&str) -> Result<Self, ValueError> = $read;
                read(text).map(|value| *self = value)
            }

            fn magnitude(&self) -> Option<f64> {
                let magnitude: fn(&Self) -> Option<f64> = $magnitude;
                magnitude(self)
            }
        }
    )*};
}

value! {
    u64: Count, read_count, |it| Some(*it as f64);
    f64: Number, read_number, |it| Some(*it);
    Bytes: Size, str::parse, |it| Some(it.0 as f64);
    Period: Period, str::parse, |it| Some(it.secs());
    bool: Flag, |text| crate::choice::position(&["false", "true"], text).map(|at| at == 1), |_| None;
    String: Text, |text| Ok(text.trim().into()), |_| None;
    RateTable: Lines, str::parse, |_| None;
}

/// Empty text unsets it.
impl<T: Value + Default> Value for Option<T> {
    fn input(&self) -> Input {
        T::default().input()
    }

    fn show(&self) -> String {
        self.as_ref().map(T::show).unwrap_or_default()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        if text.trim().is_empty() {
            *self = None;
            return Ok(());
        }
        self.get_or_insert_default().read(text)
    }

    fn magnitude(&self) -> Option<f64> {
        self.as_ref()?.magnitude()
    }
}

impl Value for Vec<Prioritizer> {
    fn input(&self) -> Input {
        Input::List(Prioritizer::NAMES)
    }

    fn show(&self) -> String {
        self.iter()
            .map(|it| it.name())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        self.clear();
        for name in text.split(',').filter(|name| !name.trim().is_empty()) {
            let prioritizer = name.parse()?;
            if !self.contains(&prioritizer) {
                self.push(prioritizer);
            }
        }
        Ok(())
    }
}

/// Text of several lines.
pub(super) struct Lines<'a>(pub &'a mut String);

impl Value for Lines<'_> {
    fn input(&self) -> Input {
        Input::Lines
    }

    fn show(&self) -> String {
        self.0.clone()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self.0 = text.into();
        Ok(())
    }
}

pub(super) struct CronText<'a>(pub &'a mut String, pub CronDialect);

impl Value for CronText<'_> {
    fn input(&self) -> Input {
        Input::Text
    }

    fn show(&self) -> String {
        self.0.clone()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        Cron::parse(text, self.1)?;
        self.0.read(text)
    }
}

/// Whether a name is in a list.
pub(super) struct Member<'a>(pub &'a mut Vec<String>, pub &'a String);

impl Value for Member<'_> {
    fn input(&self) -> Input {
        Input::Flag
    }

    fn show(&self) -> String {
        self.0.contains(self.1).to_string()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        let mut member = false;
        member.read(text)?;
        self.0.retain(|name| name != self.1);
        self.0.extend(member.then(|| self.1.clone()));
        Ok(())
    }
}

/// A NiFi property. Empty text returns it to its default.
pub(super) struct PropertyText<'a>(pub &'a mut BTreeMap<String, String>, pub &'static Property);

impl Value for PropertyText<'_> {
    fn input(&self) -> Input {
        match self.1.kind {
            PropertyKind::Count(_) => Input::Count,
            PropertyKind::Size => Input::Size,
            PropertyKind::Period => Input::Period,
            PropertyKind::Choice(names) => Input::Choice(names),
            _ => Input::Text,
        }
    }

    fn show(&self) -> String {
        let value = self.0.get(self.1.key).map(String::as_str);
        value.or(self.1.default).unwrap_or_default().into()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        match text.trim() {
            "" => self.0.remove(self.1.key),
            text => self.0.insert(self.1.key.into(), self.1.normalize(text)?),
        };
        Ok(())
    }

    fn magnitude(&self) -> Option<f64> {
        let text = self.show();
        let size = || text.parse::<Bytes>().ok()?.magnitude();
        let period = || text.parse::<Period>().ok()?.magnitude();
        text.parse().ok().or_else(size).or_else(period)
    }

    fn check(&self) -> Result<(), ValueError> {
        self.0
            .get(self.1.key)
            .map_or(Ok(()), |text| self.1.normalize(text).map(drop))
    }
}
