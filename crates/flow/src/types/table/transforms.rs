//! Processors that do their work within NiFi.

use super::families::*;

rows! {
    "avro" {
        ConvertAvroToJSON: COMPUTE
        ExtractAvroMetadata: READ ["success", "failure"]
        SplitAvro: SPLIT ["split", "original", "failure"] { properties: property!(RecordsPerPart, Count(1), "1", "Output Size"), record_nanos: RECORDS.record_nanos }
    }
    "ccda" {
        ExtractCCDAAttributes: PARSE
    }
    "cipher" {
        DecryptContent: COMPUTE
        DecryptContentAge: COMPUTE
        DecryptContentCompatibility: COMPUTE
        EncryptContentAge: COMPUTE
        VerifyContentMAC: PARSE
    }
    "compress" {
        ModifyCompression: REWRITE { megabyte_micros: COMPUTE.megabyte_micros }
    }
    "cybersecurity" {
        CompareFuzzyHash: PARSE ["found", "not-found", "failure"]
        FuzzyHashContent: PARSE
    }
    "email" {
        ExtractEmailAttachments: SPLIT ["attachments", "original", "failure"] { parts: 1 }
        ExtractEmailHeaders: PARSE
        ExtractTNEFAttachments: SPLIT ["attachments", "original", "failure"] { parts: 1 }
    }
    "enrich" {
        GeoEnrichIP: PARSE ["found", "not found"]
        GeoEnrichIPRecord: RECORDS ["found", "not found", "original"] { original: ORIGINAL, on_failure: Yield, batching: false }
        ISPEnrichIP: PARSE ["found", "not found"]
    }
    "evtx" {
        ParseEvtx: SPLIT ["success", "bad chunk", "original", "failure"] { failures: &["failure", "bad chunk"] }
    }
    "geohash" {
        GeohashRecord: RECORDS ["success", "original", "failure"] { original: ORIGINAL, relationships_vary }
    }
    "groovyx" {
        ExecuteGroovyScript: COMPUTE { input: InputRule::Allowed, batching: false }
    }
    "hadoop" {
        CreateHadoopSequenceFile: COMPUTE { batching: false }
    }
    "hive" {
        ConvertAvroToORC: COMPUTE
    }
    "hl7" {
        ExtractHL7Attributes: PARSE
        RouteHL7: PARSE ["original", "failure"] { original: ORIGINAL }
    }
    "html" {
        GetHTMLElement: COMPUTE ["success", "invalid html", "element not found", "original"] { original: ORIGINAL }
        ModifyHTMLElement: COMPUTE ["success", "invalid html", "element not found", "original"] { original: ORIGINAL }
        PutHTMLElement: COMPUTE ["success", "invalid html", "element not found", "original"] { original: ORIGINAL }
    }
    "jolt" {
        JoltTransformJSON: COMPUTE
        JoltTransformRecord: RECORDS ["success", "original", "failure"] { original: ORIGINAL }
    }
    "jslt" {
        JSLTTransformJSON: COMPUTE
    }
    "media" {
        ExtractDocumentText: COMPUTE ["extracted", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, batching: false }
        ExtractImageMetadata: PARSE
        ExtractMediaMetadata: PARSE { on_failure: Penalize }
        ResizeImage: COMPUTE
    }
    "network-processors" {
        ParseNetflowv5: SPLIT ["success", "original", "failure"]
        SplitPCAP: SPLIT ["split", "original", "failure"] { batching: false, properties: property!(BytesPerPart, Size, "1 MB", "PCAP Max Size") }
    }
    "parquet" {
        CalculateParquetOffsets: SPLIT ["success"] { original: None, batching: false, properties: SPLIT_RECORD, writes: false }
        CalculateParquetRowGroupOffsets: SPLIT ["success"] { original: None, batching: false, writes: false }
        ConvertAvroToParquet: COMPUTE { batching: false }
    }
    "pgp" {
        DecryptContentPGP: COMPUTE
        EncryptContentPGP: COMPUTE
        SignContentPGP: COMPUTE
        VerifyContentPGP: COMPUTE
    }
    "poi" {
        ConvertExcelToCSVProcessor: SPLIT ["success", "original", "failure"] { input: InputRule::Allowed, batching: false, parts: 1 }
        SplitExcel: SPLIT ["split", "original", "failure"]
    }
    "scripting" {
        ExecuteScript: COMPUTE { input: InputRule::Allowed, batching: false }
        InvokeScriptedProcessor: COMPUTE [] { input: InputRule::Allowed, relationships_vary, batching: false }
        ScriptedFilterRecord: RECORDS ["success", "original", "failure"] { original: ORIGINAL }
        ScriptedPartitionRecord: SPLIT ["success", "original", "failure"] { input: InputRule::Allowed, batching: false, record_nanos: RECORDS.record_nanos }
        ScriptedTransformRecord: RECORDS
        ScriptedValidateRecord: RECORDS ["valid", "invalid", "original", "failure"] { original: ORIGINAL }
    }
    "standard" {
        AttributesToCSV: REWRITE
        AttributesToJSON: REWRITE
        Base64EncodeContent: REWRITE
        CalculateRecordStats: PARSE { record_nanos: RECORDS.record_nanos }
        CompressContent: REWRITE { megabyte_micros: COMPUTE.megabyte_micros }
        ConvertCharacterSet: REWRITE ["success"]
        ConvertJSONToSQL: SPLIT ["sql", "original", "failure"] { references: POOL, parts: 1 }
        ConvertRecord: RECORDS
        CountText: READ ["success", "failure"]
        CryptographicHashAttribute: LIGHT ["success", "failure"]
        CryptographicHashContent: READ ["success", "failure"]
        DeduplicateRecord: RECORDS ["non-duplicate", "duplicate", "original", "failure"] { original: ORIGINAL, routing: Routing::Each }
        EncodeContent: REWRITE
        EncryptContent: COMPUTE
        EvaluateJsonPath: READ ["matched", "unmatched", "failure"]
        EvaluateXPath: PARSE ["matched", "unmatched", "failure"] { batch: 50 }
        EvaluateXQuery: PARSE ["matched", "unmatched", "failure"] { batch: 50 }
        ExecuteStreamCommand: COMPUTE ["output stream", "nonzero status", "original"] { original: ORIGINAL, relationships_vary, on_failure: Penalize, failures: &["nonzero status"], service_micros: 5_000 }
        ExtractGrok: PARSE ["matched", "unmatched"]
        ExtractRecordSchema: PARSE
        ExtractText: READ ["matched", "unmatched"]
        FilterAttribute: LIGHT { run_duration_millis: 25 }
        FlattenJson: COMPUTE
        ForkRecord: RECORDS ["fork", "original", "failure"] { original: ORIGINAL }
        HashAttribute: LIGHT ["success", "failure"] { run_duration_millis: 25 }
        HashContent: READ ["success", "failure"]
        IdentifyMimeType: READ
        LogAttribute: LOG
        LogMessage: LOG
        LookupRecord: RECORDS { relationships_vary }
        ModifyBytes: REWRITE ["success"]
        MonitorActivity: LIGHT ["success", "inactive", "activity.restored"] { batching: false, serial, routing: Routing::First, batch: 50 }
        PackageFlowFile: REWRITE ["success", "original"] { original: ORIGINAL, properties: batch!("1", "Maximum Batch Size", "max-batch-size") }
        ParseCEF: COMPUTE
        ParseSyslog5424: READ ["success", "failure"]
        ParseSyslog: READ ["success", "failure"]
        PartitionRecord: SPLIT ["success", "original", "failure"] { record_nanos: RECORDS.record_nanos }
        QueryRecord: RECORDS ["original", "failure"] { original: ORIGINAL, routing: Routing::Each }
        RemoveRecordField: RECORDS
        RenameRecordField: RECORDS
        ReplaceText: REWRITE { run_duration_millis: 25 }
        ReplaceTextWithMapping: REWRITE { batch: 5 }
        RouteOnAttribute: QUICK ["unmatched"]
        RouteOnContent: READ ["unmatched"]
        RouteText: COMPUTE ["unmatched", "original"] { original: ORIGINAL }
        SampleRecord: RECORDS ["success", "original", "failure"] { original: ORIGINAL, auto_terminated: &["success", "original"] }
        ScanAttribute: LIGHT ["matched", "unmatched"] { batch: 50 }
        ScanContent: READ ["matched", "unmatched"]
        SegmentContent: SPLIT ["segments", "original"] { properties: property!(BytesPerPart, Size, "", "Segment Size"), reads: false, writes: false, megabyte_micros: 0 }
        SplitContent: SPLIT ["splits", "original"] { writes: false }
        SplitJson: SPLIT ["split", "original", "failure"]
        SplitRecord: SPLIT { properties: SPLIT_RECORD, record_nanos: RECORDS.record_nanos }
        SplitText: SPLIT { properties: SPLIT_TEXT, writes: false }
        SplitXml: SPLIT ["split", "original", "failure"]
        TransformXml: COMPUTE
        UnpackContent: SPLIT ["success", "original", "failure"]
        UpdateCounter: LIGHT { run_duration_millis: 25 }
        UpdateGauge: LIGHT { run_duration_millis: 25 }
        UpdateRecord: RECORDS
        ValidateCsv: PARSE ["valid", "invalid"]
        ValidateJson: PARSE ["valid", "invalid", "failure"]
        ValidateRecord: RECORDS ["valid", "invalid", "failure"]
        ValidateXml: PARSE ["valid", "invalid"] { batch: 50 }
    }
    "stateful-analysis" {
        AttributeRollingWindow: LIGHT ["success", "set state fail", "failure"] { on_failure: RouteAndYield, batching: false, serial }
    }
    "stateless-processor" {
        ExecuteStateless: COMPUTE ["output", "timeout", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: RouteAndYield, failures: &["failure", "timeout"] }
    }
    "update-attribute" {
        UpdateAttribute: QUICK
    }
}
