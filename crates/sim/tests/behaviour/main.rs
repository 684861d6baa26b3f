//! A test for each of NiFi's rules, named for the behaviour. Expected values are worked out by hand.

mod cluster;
mod costs;
mod digests;
mod field_cases;
mod figures;
mod groups;
mod limits;
mod listeners;
mod matching;
mod plant;
mod processors;
mod properties;
mod queues;
mod reference;
mod scheduling;
mod signals;
mod stateless;
mod theory;
mod workload;
