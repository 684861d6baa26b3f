//! Processors that take a FlowFile and talk to another system.

use super::families::*;

rows! {
    "aws" {
        PutS3Object: CALL { service_micros: 20_000 }
    }
    "kafka" {
        PublishKafka: CALL { on_failure: OnFailure::Route, batching: false, batch: 500, batch_bytes: 1 << 20, service_micros: 50, task_micros: 5_000 }
    }
    "standard" {
        ExecuteSQL: FETCH { input: InputRule::Allowed, properties: SQL, references: POOL }
        ExecuteSQLRecord: FETCH { input: InputRule::Allowed, properties: SQL, references: POOL }
        FetchFile: FETCH ["success", "not.found", "permission.denied", "failure"] { failures: &["failure", "not.found", "permission.denied"], service_micros: 200 }
        FetchSFTP: FETCH ["success", "comms.failure", "not.found", "permission.denied"] { failures: &["comms.failure", "not.found", "permission.denied"] }
        InvokeHTTP: FETCH ["Response", "Original", "Retry", "No Retry", "Failure"] { input: InputRule::Allowed, original: Some("Original"), failures: &["Retry", "Failure", "No Retry"], batching, reads, service_micros: 20_000 }
        PutDatabaseRecord: DATABASE { references: POOL, batching: false }
        PutFile: CALL { light, needs_core, service_micros: 160, task_micros: 30, megabyte_micros: REWRITE.megabyte_micros }
        PutSQL: DATABASE { properties: PUT_SQL, references: POOL, service_micros: 200, task_micros: 5_000, record_nanos: 0 }
    }
}
