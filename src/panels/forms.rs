//! Which fields stand together, and which are folded away.

use headroom_flow::{
    Id,
    fields::{Field, Name, Section as Part},
};
use leptos::prelude::*;

use crate::{
    app::{app, text},
    ui::{Fields, Note, Section, when},
};

/// A section of a form. A field stands in the first block that takes it.
pub(super) struct Block {
    title: &'static str,
    folded: bool,
    takes: fn(&Field) -> bool,
}

const fn open(title: &'static str, takes: fn(&Field) -> bool) -> Block {
    let folded = false;
    Block {
        title,
        folded,
        takes,
    }
}

const fn folded(title: &'static str, takes: fn(&Field) -> bool) -> Block {
    let folded = true;
    Block {
        title,
        folded,
        takes,
    }
}

pub(super) fn named(field: &Field, names: &[Name]) -> bool {
    names.contains(&field.spec.name)
}

fn simulated(field: &Field) -> bool {
    field.spec.section == Part::Workload
}

pub(super) const COMPONENT: &[Block] = &[
    open("form-scheduling", |it| {
        named(it, &[Name::ConcurrentTasks, Name::RunSchedule, Name::Cron])
    }),
    open("form-properties", |it| it.spec.section == Part::Properties),
    folded("form-more-scheduling", |it| {
        it.spec.section == Part::Scheduling
    }),
    folded("form-relationships", |it| {
        it.spec.section == Part::Relationships
    }),
    open("form-general", |it| !simulated(it)),
];

pub(super) const WORKLOAD: &[Block] = &[
    open("form-arrivals", |it| {
        named(
            it,
            &[
                Name::ArrivalPattern,
                Name::RateTable,
                Name::ArrivalRate,
                Name::PeakRate,
                Name::PatternPeriod,
                Name::BurstLength,
                Name::PatternOffset,
            ],
        )
    }),
    open("form-work", |it| {
        named(
            it,
            &[
                Name::ServiceTime,
                Name::RecordTime,
                Name::MegabyteTime,
                Name::JoinsMessages,
                Name::Size,
                Name::SizeFactor,
                Name::Parts,
                Name::Signal,
                Name::SignalIdentifier,
                Name::Numbered,
                Name::GapShare,
            ],
        )
    }),
    open("form-routing", |it| {
        named(
            it,
            &[
                Name::Share,
                Name::Weight,
                Name::Copies,
                Name::FailureRate,
                Name::FailuresRepeat,
                Name::OnFailure,
            ],
        )
    }),
    folded("form-outside", |it| {
        named(
            it,
            &[
                Name::Arrivals,
                Name::RandomArrivals,
                Name::Buffer,
                Name::OutsideBacklog,
            ],
        )
    }),
    folded("form-more-work", |it| {
        named(
            it,
            &[
                Name::ServiceSpread,
                Name::TaskTime,
                Name::CpuBound,
                Name::Batch,
                Name::FirstRun,
            ],
        )
    }),
    folded("form-content", simulated),
];

pub(super) const THRESHOLDS: &[Name] = &[Name::ObjectThreshold, Name::SizeThreshold];

pub(super) const CONNECTION: &[Block] = &[
    open("form-back-pressure", |it| named(it, THRESHOLDS)),
    open("form-general", |it| !simulated(it)),
    folded("form-backlog", simulated),
];

const DEFAULTS: &[Name] = &[
    Name::DefaultObjectThreshold,
    Name::DefaultSizeThreshold,
    Name::DefaultExpiration,
];

pub(super) const GROUP: &[Block] = &[
    open("form-general", |it| !named(it, DEFAULTS)),
    folded("form-defaults", |_| true),
];

/// The settings of prediction stand with the forecasts.
pub(super) const FLOW: &[Block] = &[
    open("form-cluster", |it| {
        it.spec.section == Part::Cluster && it.item.is_empty()
    }),
    folded("form-nodes", |it| it.spec.section == Part::Cluster),
    folded("form-queues", |it| it.spec.section == Part::Queues),
    folded("form-defaults", |it| named(it, DEFAULTS)),
    open("form-general", |it| it.spec.section != Part::Analytics),
];

pub(super) const LIMIT: &[Block] = &[open("form-general", |_| true)];

fn place(blocks: &[Block], field: &Field) -> Option<usize> {
    blocks.iter().position(|block| (block.takes)(field))
}

/// A block without fields is left out.
pub(super) fn form(owner: Id, blocks: &'static [Block]) -> AnyView {
    let id = owner.clone();
    let used = ArcMemo::new(move |_| {
        let fields = app().configured.read().fields(&id);
        let places = fields.iter().filter_map(|field| place(blocks, field));
        places.fold(0_u32, |used, at| used | 1 << at)
    });
    let section = |(at, block): (usize, &'static Block)| {
        let (owner, used) = (owner.clone(), used.clone());
        let pick = move |field: &Field| place(blocks, field) == Some(at);
        when(
            move || used.get() & 1 << at != 0,
            move || {
                let owner = owner.clone();
                view! {
                    <Section title=text(block.title) folded=block.folded>
                        <Fields owner=owner.clone() pick />
                    </Section>
                }
                .into_any()
            },
        )
    };
    blocks
        .iter()
        .enumerate()
        .map(section)
        .collect::<Vec<_>>()
        .into_any()
}

/// A limit's capacity and longest wait, for the form of a processor that uses it.
pub(super) fn figures_of_limit(owner: Id) -> AnyView {
    let pick = |field: &Field| field.spec.name != Name::Name;
    view! { <Fields owner pick /> }.into_any()
}

pub(super) fn workload(owner: Id) -> AnyView {
    view! {
        <div class="origins">
            <div class="padded">
                <Note>{text("form-workload-about")}</Note>
            </div>
            {form(owner.clone(), WORKLOAD)}
            {super::limit::choices(owner)}
        </div>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use headroom_flow::{
        Document, Kind,
        types::{self, REMOTE_PORT},
    };
    use headroom_text::Lang;

    use super::*;
    use crate::ui::words;

    #[test]
    fn every_field_has_one_place_a_label_and_help() {
        let mut document = Document::new("Flow");
        let root = document.root().id.clone();
        document.set(&root, &"nodes".into(), "2").unwrap();
        let mut owners = vec![(root, vec![FLOW])];
        for row in types::all() {
            let id = document.add_processor(row.name, row.name);
            if row.name == REMOTE_PORT {
                document.component_mut(&id).unwrap().kind = Kind::InputPort;
            }
            // These bring out more fields, where the type has them.
            document.set(&id, &"arrivalPattern".into(), "bursts").ok();
            document.set(&id, &"retry:failure".into(), "true").ok();
            owners.push((id, vec![COMPONENT, WORKLOAD]));
        }
        for &kind in headroom_flow::LimitKind::ALL {
            owners.push((document.add_limit(kind.name(), kind, &[]), vec![LIMIT]));
        }
        let queue = document.connect("queue", "GetFile", "success", "PutFile");
        owners.push((queue, vec![CONNECTION]));

        for (owner, forms) in owners {
            for field in document.fields(&owner) {
                if field.spec.section == Part::Analytics {
                    continue;
                }
                let places = forms.iter().filter_map(|form| place(form, &field));
                assert_eq!(places.count(), 1, "{owner}: {}", field.key());
                let label = words::field_label(Lang::En, &field);
                assert!(!label.starts_with("field-"), "{label}");
                let help = words::field_help(Lang::En, &document, &owner, &field);
                assert!(!help.is_empty(), "{owner}: {}", field.key());
            }
        }
    }
}
