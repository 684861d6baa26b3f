//! The attributes by which FlowFiles find each other again: signals, fragments, enrichments and order.
//!
//! Each FlowFile has a serial number, which its clones and what is made of it one for one share. The
//! serials of a batch count up with its keys, so telling FlowFiles apart does not break batches up.

use headroom_flow::Attribute;

use crate::{draw::mix, flowfiles::Batch};

/// The `fragment.count` of parts that were committed before their number was known.
pub(crate) const UNCOUNTED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Identity {
    /// From the low half of a FlowFile's key to its serial.
    pub offset: u32,
    /// What it is numbered within: the serial of the FlowFile that was split, or a source's stream. 0 is none.
    pub whole: u32,
    /// `fragment.count`. With 0, it has no `fragment.*` attributes that we know of.
    pub fragments: u32,
    /// Its `fragment.identifier` is its own serial, and not `whole`.
    pub own_fragment: bool,
    /// False for the backlog that a run starts with, whose clones and parts cannot be told.
    pub known: bool,
}

fn first_serial(whole: u32) -> u32 {
    mix(whole.into()) as u32
}

impl Identity {
    /// Of the FlowFiles from `first_key` on, as numbers 0, 1, 2… of `whole`.
    #[inline]
    pub fn numbered(whole: u32, first_key: u64, fragments: u32) -> Self {
        Self {
            offset: first_serial(whole).wrapping_sub(first_key as u32),
            whole,
            fragments,
            own_fragment: false,
            known: true,
        }
    }
}

impl Batch {
    /// Of its first FlowFile, as are the values below.
    pub fn serial(&self) -> u32 {
        (self.key as u32).wrapping_add(self.traits.identity.offset)
    }

    /// Its place in the whole, if it has one.
    pub fn number(&self) -> Option<u32> {
        let whole = self.traits.identity.whole;
        (whole != 0).then(|| self.serial().wrapping_sub(first_serial(whole)))
    }

    pub fn with_serial(mut self, serial: u32) -> Self {
        self.traits.identity.offset = serial.wrapping_sub(self.key as u32);
        self
    }

    /// The same FlowFiles to flow control, with draws of their own.
    pub fn with_key(self, key: u64) -> Self {
        Self { key, ..self }.with_serial(self.serial())
    }

    /// Whether each of its FlowFiles has a value of its own.
    pub fn differs_by(&self, attribute: Attribute) -> bool {
        attribute == Attribute::FlowFile
            || (attribute == Attribute::Split && self.traits.identity.own_fragment)
    }

    pub fn value_of(&self, attribute: Attribute) -> u32 {
        let identity = self.traits.identity;
        match attribute {
            _ if self.differs_by(attribute) => self.serial(),
            Attribute::Group => self.traits.group.into(),
            Attribute::Split if identity.fragments > 0 => identity.whole,
            _ => 0,
        }
    }

    /// Whether its value could match that of no other FlowFile, as they were not there to be followed.
    pub fn is_untraceable(&self, attribute: Attribute) -> bool {
        !self.traits.identity.known && matches!(attribute, Attribute::FlowFile | Attribute::Split)
    }

    /// How many from the first on have its value.
    pub fn alike(&self, attribute: Attribute) -> u64 {
        if self.differs_by(attribute) && !self.is_untraceable(attribute) {
            1
        } else {
            self.count
        }
    }

    /// Its stretches of one value.
    pub fn by_value(mut self, attribute: Attribute) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || (self.count > 0).then(|| self.take(self.alike(attribute))))
    }
}
