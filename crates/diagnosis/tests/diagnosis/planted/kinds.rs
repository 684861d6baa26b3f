//! The faults that can be planted at a step of a healthy flow.

use std::sync::Arc;

use headroom_flow::{
    Action, Component, Document, Entry, Group, Incident, Kind, LimitKind, Period, RunState,
};

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    Slow,
    Seldom,
    Stopped,
    DeadEnd,
    Threads,
    Cores,
    Pool,
    Server,
    OneNode,
    SlowNode,
    Stateless,
    Hung,
    PoisonRow,
    Failures,
    LockedLoop,
    StarvedMerge,
    SmallBundles,
    EvictedFragments,
    BlockedWait,
}

use Fault::*;

pub const ALL: [Fault; 19] = [
    Slow,
    Seldom,
    Stopped,
    DeadEnd,
    Threads,
    Cores,
    Pool,
    Server,
    OneNode,
    SlowNode,
    Stateless,
    Hung,
    PoisonRow,
    Failures,
    LockedLoop,
    StarvedMerge,
    SmallBundles,
    EvictedFragments,
    BlockedWait,
];

/// A step, the FlowFiles a second that reach it, and how many times too many that is to be.
pub struct Site<'a> {
    pub step: &'a str,
    pub rate: f64,
    pub overload: f64,
}

impl Fault {
    /// The codes that name it. One capture cannot tell a server at its limit from a slow step.
    pub fn codes(self) -> &'static [&'static str] {
        match self {
            Slow | Seldom | OneNode | Stateless => &["slow-step"],
            Stopped => &["stopped-step"],
            DeadEnd => &["dead-end"],
            Threads => &["too-few-threads"],
            Cores => &["too-few-cores"],
            Pool => &["pool-exhausted"],
            Server => &["outside-limit", "slow-step"],
            SlowNode => &["slow-node"],
            Hung | PoisonRow | BlockedWait => &["stuck-step"],
            Failures => &["data-discarded"],
            LockedLoop => &["loop-can-lock"],
            StarvedMerge => &["merge-starved"],
            SmallBundles | EvictedFragments => &["too-few-bins"],
        }
    }

    /// Whether a setting that drops no data can end it.
    pub fn is_curable(self) -> bool {
        !matches!(self, DeadEnd | Cores | Server | Hung | Failures)
    }

    /// Returns what a finding has to name.
    pub fn plant(self, flow: &mut Document, site: &Site) -> String {
        let &Site {
            step,
            rate,
            overload,
        } = site;
        let queue = format!("to {step}");
        let seconds = |it: f64| format!("{it:.6} sec");
        // So many tasks at once are too few, by the overload.
        let slow = |flow: &mut Document, at_once: f64, tasks: &str| {
            let time = seconds(overload * at_once / rate);
            set(
                flow,
                step,
                &[("serviceTime", &time), ("concurrentTasks", tasks)],
            );
        };
        let incident = |flow: &mut Document, target: &str, lasting: Option<u64>| {
            flow.schedule(Entry {
                at: Period::from_secs(20),
                target: target.into(),
                action: Action::Incident {
                    incident: Incident::Outage,
                    lasting: lasting.map(Period::from_secs),
                },
            });
        };
        let lead_to = |flow: &mut Document, to: &str| {
            flow.connection_mut(&queue.as_str().into())
                .unwrap()
                .destination = to.into();
        };
        let cluster = |flow: &mut Document| {
            set(flow, "root", &[("nodes", "3")]);
            set(flow, "source", &[("execution", "PRIMARY")]);
        };
        match self {
            Slow => slow(flow, 2.0, "2"),
            Seldom => {
                let period = seconds(overload / rate);
                set(
                    flow,
                    step,
                    &[
                        ("runSchedule", &period),
                        ("serviceTime", "1 ms"),
                        ("concurrentTasks", "1"),
                    ],
                );
            }
            Stopped => flow.set_state(&step.into(), RunState::Stopped),
            DeadEnd => {
                flow.components.push(Arc::new(Component::new(
                    "end".into(),
                    "",
                    "root".into(),
                    Kind::Funnel,
                )));
                let feeder = flow.connection(&queue.as_str().into()).unwrap().clone();
                let relationship = feeder.relationships.concat();
                flow.connect("to end", feeder.source.as_str(), &relationship, "end");
                set(flow, "to end", &[("objectThreshold", "50")]);
                return "end".into();
            }
            Threads => {
                slow(flow, 12.0, "60");
                set(flow, "root", &[("threads", "12")]);
                return "root".into();
            }
            Cores => {
                slow(flow, 2.0, "8");
                set(flow, step, &[("cpuBound", "true")]);
                set(flow, "root", &[("cores", "2")]);
            }
            Pool => {
                slow(flow, 2.0, "10");
                flow.add_limit("pool", LimitKind::Pool, &[step]);
                set(
                    flow,
                    "pool",
                    &[("maxTotalConnections", "2"), ("maxWaitTime", "")],
                );
            }
            Server => {
                slow(flow, 3.0, "4");
                flow.add_limit("server", LimitKind::Server, &[step]);
            }
            OneNode => {
                cluster(flow);
                slow(flow, 1.0, "1");
            }
            SlowNode => {
                cluster(flow);
                set(flow, "to step 0", &[("loadBalance", "ROUND_ROBIN")]);
                set(flow, &queue, &[("loadBalance", "ROUND_ROBIN")]);
                set(
                    flow,
                    step,
                    &[
                        ("serviceTime", &seconds(2.7 / rate)),
                        ("concurrentTasks", "1"),
                    ],
                );
                set(
                    flow,
                    "root",
                    &[("speed:3", &format!("{:.2}", 0.9 / overload))],
                );
            }
            Stateless => {
                slow(flow, 1.0, "8");
                flow.groups.push(Arc::new(Group::new(
                    "group".into(),
                    "group",
                    Some("root".into()),
                )));
                for (name, kind) in [("enter", Kind::InputPort), ("leave", Kind::OutputPort)] {
                    flow.components.push(Arc::new(Component::new(
                        name.into(),
                        name,
                        "group".into(),
                        kind,
                    )));
                }
                flow.component_mut(&step.into()).unwrap().group = "group".into();
                lead_to(flow, "enter");
                for onward in flow
                    .connections
                    .iter_mut()
                    .filter(|it| it.source.as_str() == step)
                {
                    let onward = Arc::make_mut(onward);
                    (onward.source, onward.relationships) = ("leave".into(), Vec::new());
                }
                let has_onward = flow
                    .connections
                    .iter()
                    .any(|it| it.source.as_str() == "leave");
                let mut inside = vec![flow.connect("entered", "enter", "", step)];
                match has_onward {
                    true => inside.push(flow.connect("leaving", step, "success", "leave")),
                    false => drop(flow.components.pop()),
                }
                for id in inside {
                    flow.connection_mut(&id).unwrap().group = "group".into();
                }
                set(
                    flow,
                    "group",
                    &[("stateless", "true"), ("statelessFlowTimeout", "1 hour")],
                );
                return "group".into();
            }
            Hung => {
                flow.add_limit("server", LimitKind::Server, &[step]);
                incident(flow, "server", None);
            }
            PoisonRow => {
                let share = format!("{:.4}", (0.2 / rate).min(0.3));
                let rolls_back = ("property:Rollback On Failure", "true");
                set(
                    flow,
                    step,
                    &[
                        ("failureRate", &share),
                        ("failuresRepeat", "true"),
                        rolls_back,
                    ],
                );
                set(
                    flow,
                    step,
                    &[("concurrentTasks", "1"), ("serviceTime", "1 ms")],
                );
            }
            Failures => {
                set(flow, step, &[("failureRate", "0.3")]);
                // NiFi cannot tell a success from a failure where both are auto-terminated.
                crate::support::step(flow, "log", "1 ms");
                flow.connect("to log", step, "success", "log");
            }
            LockedLoop => {
                add(flow, "mark", "UpdateAttribute", &[]);
                set(flow, step, &[("penaltyDuration", "1 sec")]);
                for (id, from, relationship, to) in [
                    ("failed", step, "retry", "mark"),
                    ("back", "mark", "success", step),
                ] {
                    flow.connect(id, from, relationship, to);
                    set(flow, id, &[("objectThreshold", "3")]);
                }
                incident(flow, step, Some(35));
            }
            StarvedMerge | SmallBundles => {
                let entries = [
                    ("property:Maximum Number of Entries", "20"),
                    ("property:Minimum Number of Entries", "20"),
                ];
                add(flow, "merge", "MergeContent", &entries);
                add(flow, "tag", "UpdateAttribute", &[("groups", "60")]);
                lead_to(flow, "tag");
                flow.connect("tagged", "tag", "success", "merge");
                flow.connect("merged", "merge", "merged", step);
                match self {
                    StarvedMerge => set(flow, "tagged", &[("objectThreshold", "5")]),
                    _ => set(
                        flow,
                        "merge",
                        &[("property:Correlation Attribute Name", "key")],
                    ),
                }
                return "merge".into();
            }
            EvictedFragments => {
                add(
                    flow,
                    "number",
                    "UpdateAttribute",
                    &[("fragmentCount", "2"), ("fragmentIdentifier", "flowFile")],
                );
                add(
                    flow,
                    "merge",
                    "MergeContent",
                    &[("property:Merge Strategy", "Defragment")],
                );
                // One half takes as long as 12 more FlowFiles need to come, and there are 5 bins.
                crate::support::step(flow, "look up", &seconds(12.0 / rate));
                set(flow, "look up", &[("concurrentTasks", "20")]);
                set(flow, "root", &[("threads", "60")]);
                lead_to(flow, "number");
                flow.connect("quick", "number", "success", "merge");
                flow.connect("slow", "number", "success", "look up");
                flow.connect("looked up", "look up", "success", "merge");
                flow.connect("merged", "merge", "merged", step);
                return "merge".into();
            }
            BlockedWait => {
                let signal = [("signal", "done"), ("signalIdentifier", "flowFile")];
                add(flow, "fork", "UpdateAttribute", &[]);
                add(
                    flow,
                    "check",
                    "ExtractText",
                    &[("share:unmatched", "0.03"), ("share:matched", "0.97")],
                );
                add(flow, "notify", "Notify", &signal);
                add(flow, "wait", "Wait", &signal);
                let keeps = [
                    ("property:Wait Mode", "keep"),
                    ("property:Expiration Duration", "1 day"),
                    ("runSchedule", "20 ms"),
                ];
                set(flow, "wait", &keeps);
                lead_to(flow, "fork");
                flow.connect("waiting", "fork", "success", "wait");
                flow.connect("to check", "fork", "success", "check");
                flow.connect("checked", "check", "matched", "notify");
                flow.connect("released", "wait", "success", step);
                return "wait".into();
            }
        }
        step.into()
    }
}
