//! Processors that hold, pace, join or share out FlowFiles, and the listeners.

use super::families::*;

rows! {
    "standard" {
        ControlRate: LIGHT ["success", "failure"] { behaviour: Behaviour::ControlRate, properties: CONTROL_RATE, batching: false, serial, service_micros: 15, task_micros: 130 }
        DebugFlow: LIGHT ["success", "failure"] { behaviour: Behaviour::DebugFlow, input: InputRule::Allowed, properties: DEBUG_FLOW, batching: false }
        DistributeLoad: QUICK ["1"] { behaviour: Behaviour::DistributeLoad, properties: DISTRIBUTE_LOAD }
        DuplicateFlowFile: LIGHT { behaviour: Behaviour::Duplicate, properties: DUPLICATE }
        EnforceOrder: LIGHT ["success", "wait", "overtook", "skipped", "failure"] { behaviour: Behaviour::EnforceOrder, routing: Routing::First, failures: &["failure", "skipped"], properties: ENFORCE_ORDER, batching: false, serial, service_micros: 15, task_micros: 130 }
        ForkEnrichment: QUICK ["enrichment", "original"] { original: Some("original") }
        HandleHttpRequest: PUSH { outside: Outside::Push(50), overflow: Overflow::Refuse, properties: HTTP_REQUEST, references: &[(ContextMap, "HTTP Context Map")], batch: 1 }
        JoinEnrichment: MERGE ["joined", "original", "timeout", "failure"] { behaviour: Behaviour::Join, auto_terminated: &["original"], failures: &["failure", "timeout"], properties: JOIN, light: false, service_micros: 500, record_nanos: RECORDS.record_nanos }
        ListenHTTP: PUSH { outside: Outside::Push(200), overflow: Overflow::Refuse }
        ListenTCP: LISTEN { overflow: Overflow::Hold }
        ListenUDP: LISTEN
        MergeContent: MERGE { behaviour: Behaviour::Merge, properties: MERGE_CONTENT }
        MergeRecord: MERGE { behaviour: Behaviour::MergeRecords, properties: MERGE_RECORD, record_nanos: RECORDS.record_nanos }
        Notify: CALL { behaviour: Behaviour::Notify, properties: NOTIFY, on_failure: OnFailure::Route, reads: false, service_micros: 1_000, megabyte_micros: 0 }
        RetryFlowFile: LIGHT ["retry", "retries_exceeded", "failure"] { behaviour: Behaviour::RetryFlowFile, auto_terminated: &["failure"], failures: &["failure", "retries_exceeded"], properties: RETRY }
        Wait: CALL ["success", "wait", "expired", "failure"] { behaviour: Behaviour::Wait, failures: &["failure", "expired"], properties: WAIT, reads: false, service_micros: 1_000, megabyte_micros: 0 }
    }
    "" {
        RemotePort: UNKNOWN [""] { auto_terminated: &[""], outside: Outside::Pull, batch: 100, batching: false, yields_when_idle: false, service_micros: 100, task_micros: 5_000, reads }
    }
}
