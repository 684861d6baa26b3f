//! Processors that take no input.

use super::families::*;

rows! {
    "kafka" {
        ConsumeKafka: CONSUME { properties: KAFKA, batch: 10_000, references: &[(RecordReader, "Record Reader"), (Demarcator, "Message Demarcator")] }
    }
    "kafka-2-6" {
        ConsumeKafka_2_6: CONSUME { properties: OLD_KAFKA, references: &[(Demarcator, "message-demarcator")] }
        ConsumeKafkaRecord_2_6: CONSUME ["success", "parse.failure"] { properties: OLD_KAFKA, references: &[(RecordReader, "record-reader")] }
    }
    "standard" {
        GenerateFlowFile: GENERATOR { properties: GENERATE, period_secs: 60 }
        GenerateRecord: GENERATOR { properties: GENERATE_RECORD }
        GetFile: PULL { properties: GET_FILE }
        ListFile: LIST
        ListSFTP: LIST { primary_only }
        QueryDatabaseTable: PULL { outside: Outside::None, properties: SQL, references: POOL, serial, primary_only, period_secs: 60, service_micros: 5_000 }
    }
}
