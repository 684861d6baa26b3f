//! Processors that hold, pace, join or share out FlowFiles, and the listeners.

use super::families::*;

rows! {
    "standard" {
        ControlRate: LIGHT ["success", "failure"] { behaviour: Behaviour::ControlRate, properties: CONTROL_RATE, batching: false, serial, service_micros: 15, task_micros: 130 }
        DebugFlow: LIGHT ["success", "failure"] { behaviour: Behaviour::DebugFlow, input: InputRule::Allowed, properties: DEBUG_FLOW, batching: false }
        DistributeLoad: QUICK ["1"] { behaviour: Behaviour::DistributeLoad, properties: DISTRIBUTE_LOAD }
        DuplicateFlowFile: LIGHT { behaviour: Behaviour::Duplicate, properties: DUPLICATE }
        HandleHttpRequest: PUSH { outside: Outside::Push(50), properties: HTTP_REQUEST, references: &[(ContextMap, "HTTP Context Map")], batch: 1 }
        ListenHTTP: PUSH { outside: Outside::Push(200) }
        ListenTCP: PUSH { properties: LISTENER, batching }
        ListenUDP: PUSH { properties: LISTENER, batching }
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
