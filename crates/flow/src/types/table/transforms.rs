//! Processors that do their work within NiFi.

use super::families::*;

rows! {
    "jolt" {
        JoltTransformJSON: COMPUTE
    }
    "standard" {
        CompressContent: REWRITE { megabyte_micros: COMPUTE.megabyte_micros }
        ConvertRecord: RECORDS
        EvaluateJsonPath: READ ["matched", "unmatched", "failure"]
        ExtractText: READ ["matched", "unmatched"]
        LogAttribute: LOG
        LogMessage: LOG
        PartitionRecord: SPLIT ["success", "original", "failure"] { record_nanos: RECORDS.record_nanos }
        QueryRecord: RECORDS ["original", "failure"] { original: Some("original"), routing: Routing::Each }
        ReplaceText: REWRITE { run_duration_millis: 25 }
        RouteOnAttribute: QUICK ["unmatched"]
        SplitJson: SPLIT ["split", "original", "failure"]
        SplitRecord: SPLIT { properties: SPLIT_RECORD, record_nanos: RECORDS.record_nanos }
        SplitText: SPLIT { properties: SPLIT_TEXT, writes: false }
        UnpackContent: SPLIT ["success", "original", "failure"]
        UpdateRecord: RECORDS
        ValidateRecord: RECORDS ["valid", "invalid", "failure"]
    }
    "update-attribute" {
        UpdateAttribute: QUICK
    }
}
