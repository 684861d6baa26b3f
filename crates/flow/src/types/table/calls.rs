//! Processors that take a FlowFile and talk to another system.

use super::{families::*, http::*};

rows! {
    "accumulo" {
        PutAccumuloRecord: DATABASE ["success", "failure"]
        ScanAccumulo: FETCH { input: InputRule::Allowed, on_failure: Route, batching, period_millis: 60_000 }
    }
    "amqp" {
        PublishAMQP: CALL { batching: false }
    }
    "aws" {
        CopyS3Object: ASK { batching: false }
        DeleteDynamoDB: ASK ["success", "unprocessed", "failure"] { on_failure: Route, properties: batch!("1", "Batch Items Per Request", "Batch items for each request (between 1 and 50)") }
        DeleteS3Object: ASK
        DeleteSQS: ASK
        FetchS3Object: FETCH { batching, service_micros: 20_000 }
        GetAwsPollyJobStatus: FETCH ["success", "running", "throttled", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original", "failure"], on_failure: Route }
        GetAwsTextractJobStatus: FETCH ["success", "running", "throttled", "original", "failure"] { input: InputRule::Allowed, auto_terminated: &["original", "failure"], on_failure: Route, original: None, routing: Routing::First }
        GetAwsTranscribeJobStatus: FETCH ["success", "running", "throttled", "original", "failure"] { input: InputRule::Allowed, auto_terminated: &["original", "failure"], on_failure: Route, original: None, routing: Routing::First }
        GetAwsTranslateJobStatus: FETCH ["success", "running", "throttled", "original", "failure"] { input: InputRule::Allowed, auto_terminated: &["original", "failure"], on_failure: Route, original: None, routing: Routing::First }
        GetDynamoDB: FETCH ["success", "unprocessed", "not found", "failure"] { on_failure: Route, batching, properties: batch!("1", "Batch Items Per Request", "Batch items for each request (between 1 and 50)") }
        GetS3ObjectMetadata: ASK ["found", "not found", "failure"] { batching: false }
        GetS3ObjectTags: ASK ["found", "not found", "failure"] { batching: false }
        InvokeAWSGatewayApi: HTTP
        PutCloudWatchMetric: ASK
        PutDynamoDB: CALL ["success", "unprocessed", "failure"] { on_failure: Route, properties: batch!("1", "Batch Items Per Request", "Batch items for each request (between 1 and 50)") }
        PutDynamoDBRecord: DATABASE ["success", "unprocessed", "failure"] { on_failure: Route, batching: false }
        PutKinesisFirehose: CALL { on_failure: RouteAndYield, properties: batch!("250", "Batch Size", "message-batch-size"), batch_bytes: 1 << 20 }
        PutKinesisStream: CALL { on_failure: RouteAndYield, properties: batch!("250", "Message Batch Size", "message-batch-size"), batch_bytes: 1 << 20 }
        PutLambda: CALL { on_failure: PenalizeAndYield, batching: false }
        PutS3Object: CALL { service_micros: 20_000 }
        PutSNS: CALL
        PutSQS: CALL
        StartAwsPollyJob: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        StartAwsTextractJob: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        StartAwsTranscribeJob: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        StartAwsTranslateJob: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        TagS3Object: ASK
    }
    "azure" {
        CopyAzureBlobStorage_v12: ASK { batching: false }
        DeleteAzureBlobStorage: ASK { batching: false }
        DeleteAzureBlobStorage_v12: ASK { batching: false }
        DeleteAzureDataLakeStorage: ASK { batching: false }
        FetchAzureBlobStorage: FETCH { service_micros: 20_000 }
        FetchAzureBlobStorage_v12: FETCH { service_micros: 20_000 }
        FetchAzureBlobStorageMetadata: ASK ["found", "not found", "failure"] { batching: false }
        FetchAzureBlobStorageTags: ASK ["found", "not found", "failure"] { batching: false }
        FetchAzureDataLakeStorage: FETCH { service_micros: 20_000 }
        MoveAzureDataLakeStorage: ASK { batching: false }
        PutAzureBlobStorage: CALL { batching: false, service_micros: 20_000 }
        PutAzureBlobStorage_v12: CALL { batching: false, service_micros: 20_000 }
        PutAzureCosmosDBRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false }
        PutAzureDataExplorer: CALL { on_failure: Route, batching: false }
        PutAzureDataLakeStorage: CALL { batching: false, service_micros: 20_000 }
        PutAzureEventHub: CALL { properties: batch!("100", "Maximum Batch Size", "max-batch-size") }
        PutAzureQueueStorage: CALL { batching: false }
        PutAzureQueueStorage_v12: CALL { batching: false }
        QueryAzureDataExplorer: FETCH { on_failure: Route }
    }
    "box" {
        CreateBoxFileMetadataInstance: CALL ["success", "file not found", "template not found", "failure"] { on_failure: Route, batching: false }
        CreateBoxMetadataTemplate: CALL { on_failure: Route, batching: false }
        DeleteBoxFileMetadataInstance: ASK ["success", "file not found", "template not found", "failure"] { on_failure: Route, batching: false }
        ExtractStructuredBoxFileMetadata: FETCH ["success", "file not found", "template not found", "failure"] { on_failure: Route }
        FetchBoxFile: FETCH
        FetchBoxFileInfo: ASK ["success", "not.found", "failure"] { batching: false }
        FetchBoxFileMetadataInstance: FETCH ["success", "file not found", "template not found", "failure"] { on_failure: Route }
        FetchBoxFileRepresentation: FETCH ["success", "file.not.found", "representation.not.found", "failure"] { on_failure: Route }
        GetBoxFileCollaborators: ASK ["success", "not.found", "failure"] { batching: false }
        GetBoxGroupMembers: ASK ["success", "not.found", "failure"] { on_failure: Route, batching: false }
        ListBoxFileInfo: FETCH ["success", "not.found", "failure"]
        ListBoxFileMetadataInstances: FETCH ["success", "not found", "failure"] { on_failure: Route }
        ListBoxFileMetadataTemplates: FETCH ["success", "not found", "failure"] { on_failure: Route }
        PutBoxFile: CALL { batching: false }
        UpdateBoxFileMetadataInstance: CALL ["success", "file not found", "template not found", "failure"] { on_failure: Route, batching: false }
    }
    "cassandra" {
        PutCassandraQL: CALL ["success", "retry", "failure"]
        PutCassandraRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false }
        QueryCassandra: FETCH ["success", "retry", "failure"] { input: InputRule::Allowed, properties: property!(RecordsPerPart, Count(0), "0", "Max Rows Per Flow File") }
    }
    "couchbase" {
        GetCouchbase: FETCH ["success", "retry", "failure"] { on_failure: Route }
        GetCouchbaseKey: FETCH ["success", "original", "retry", "failure"] { original: ORIGINAL, relationships_vary, on_failure: RouteAndYield }
        PutCouchbase: CALL ["success", "retry", "failure"] { on_failure: Route, batching: false }
        PutCouchbaseKey: CALL ["success", "retry", "failure"] { relationships_vary, on_failure: RouteAndYield, batching: false }
    }
    "dropbox-processors" {
        FetchDropbox: FETCH
        PutDropbox: CALL { batching: false }
    }
    "elasticsearch" {
        FetchElasticsearchHttp: FETCH ["success", "retry", "not found", "failure"] { input: InputRule::Allowed, on_failure: RouteAndYield, batching }
        PutElasticsearchHttp: CALL ["success", "retry", "failure"] { on_failure: RouteAndYield, properties: batch!("100", "put-es-batch-size") }
        PutElasticsearchHttpRecord: DATABASE { on_failure: RouteAndYield, batching: false }
        QueryElasticsearchHttp: FETCH ["success", "failure", "retry"] { input: InputRule::Allowed, relationships_vary, on_failure: RouteAndYield, batching }
    }
    "elasticsearch-restapi" {
        DeleteByQueryElasticsearch: ASK ["success", "retry", "failure"] { input: InputRule::Allowed, relationships_vary }
        GetElasticsearch: FETCH ["document", "retry", "not_found", "failure"] { input: InputRule::Allowed, batching }
        JsonQueryElasticsearch: FETCH ["hits", "aggregations", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, batching, routing: Routing::First }
        PaginatedJsonQueryElasticsearch: FETCH ["hits", "aggregations", "original", "failure"] { original: ORIGINAL, routing: Routing::First }
        PutElasticsearchJson: CALL ["successful", "original", "errors", "retry", "failure"] { original: ORIGINAL, relationships_vary, properties: batch!("100", "Max FlowFiles Per Batch", "Batch Size", "put-es-record-batch-size") }
        PutElasticsearchRecord: DATABASE ["successful", "original", "errors", "retry", "failure"] { original: ORIGINAL, relationships_vary }
        UpdateByQueryElasticsearch: ASK ["success", "retry", "failure"] { input: InputRule::Allowed }
    }
    "enrich" {
        QueryDNS: ASK ["found", "not found"] { on_failure: Route }
        QueryWhois: ASK ["found", "not found"] { on_failure: Route, properties: batch!("25", "BATCH_SIZE") }
    }
    "flume" {
        ExecuteFlumeSink: CALL { on_failure: Route, batching: false, serial }
    }
    "gcp" {
        DeleteGCSObject: ASK
        FetchGCSObject: FETCH { service_micros: 20_000 }
        FetchGoogleDrive: FETCH
        GetGcpVisionAnnotateFilesOperationStatus: FETCH ["success", "running", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        GetGcpVisionAnnotateImagesOperationStatus: FETCH ["success", "running", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: Route }
        PublishGCPubSub: CALL ["success", "retry", "failure"] { on_failure: Route, batching: false, properties: batch!("100", "Input Batch Size") }
        PublishGCPubSubLite: CALL { on_failure: RouteAndYield, batching: false, properties: batch!("15", "gcp-pubsub-publish-batch-size") }
        PutBigQuery: DATABASE ["success", "failure"] { batching: false, serial }
        PutBigQueryBatch: CALL { batching: false }
        PutBigQueryStreaming: DATABASE ["success", "failure"] { batching: false }
        PutGCSObject: CALL { batching: false, service_micros: 20_000 }
        PutGoogleDrive: CALL { batching: false }
        StartGcpVisionAnnotateFilesOperation: ASK { input: InputRule::Allowed, on_failure: Route, batching: false }
        StartGcpVisionAnnotateImagesOperation: ASK { input: InputRule::Allowed, on_failure: Route, batching: false }
    }
    "graph" {
        EnrichGraphRecord: DATABASE ["response", "original", "failure"] { original: ORIGINAL, auto_terminated: &["response"], on_failure: Route, batching: false, writes }
        ExecuteGraphQuery: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, on_failure: RouteAndYield, batching }
        ExecuteGraphQueryRecord: DATABASE ["response", "original", "failure"] { original: ORIGINAL, auto_terminated: &["response"], on_failure: Route, batching: false, writes }
    }
    "grpc" {
        InvokeGRPC: HTTP { input: InputRule::Required }
    }
    "hadoop" {
        DeleteHDFS: ASK { input: InputRule::Allowed, on_failure: Route, batching: false }
        FetchHDFS: FETCH ["success", "failure", "comms.failure"] { batching }
        GetHDFSFileInfo: FETCH ["success", "not found", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, on_failure: Route }
        MoveHDFS: ASK { input: InputRule::Allowed, on_failure: PenalizeAndYield, batching: false }
        PutHDFS: CALL { on_failure: PenalizeAndYield, batching: false }
    }
    "hbase" {
        DeleteHBaseCells: CALL { on_failure: Route, batching: false }
        DeleteHBaseRow: ASK { on_failure: Route, batching: false, properties: batch!("5", "delete-hb-flowfile-fetch-count") }
        FetchHBaseRow: FETCH ["success", "not found", "failure"] { on_failure: Route }
        PutHBaseCell: CALL { properties: batch!("25", "Batch Size") }
        PutHBaseJSON: CALL { properties: batch!("25", "Batch Size") }
        PutHBaseRecord: DATABASE ["success", "failure"]
        ScanHBase: FETCH ["success", "original", "failure"] { original: ORIGINAL, on_failure: Route }
    }
    "hive" {
        PutHiveQL: DATABASE { on_failure: RouteAndYield, batching: false, references: &[(ConnectionPool, "Hive Database Connection Pooling Service")], properties: PUT_HIVE, record_nanos: 0 }
        PutHiveStreaming: DATABASE { input: InputRule::Allowed, batching: false, properties: PUT_RECORDS }
        SelectHiveQL: FETCH { input: InputRule::Allowed, properties: property!(RecordsPerPart, Count(0), "0", "hive-max-rows"), references: &[(ConnectionPool, "Hive Database Connection Pooling Service")] }
        UpdateHiveTable: CALL { on_failure: Route, batching: false, references: &[(ConnectionPool, "hive-dbcp-service")] }
    }
    "hive3" {
        PutHive3QL: DATABASE { on_failure: RouteAndYield, batching: false, references: &[(ConnectionPool, "hive3-dbcp-service")], properties: PUT_HIVE, record_nanos: 0 }
        PutHive3Streaming: DATABASE { input: InputRule::Allowed, batching: false, properties: PUT_RECORDS }
        PutORC: DATABASE { on_failure: PenalizeAndYield, batching: false, yield_millis: 100 }
        SelectHive3QL: FETCH { input: InputRule::Allowed, properties: property!(RecordsPerPart, Count(0), "0", "hive-max-rows"), references: &[(ConnectionPool, "hive3-dbcp-service")] }
        TriggerHiveMetaStoreEvent: CALL { input: InputRule::Allowed, on_failure: Route, batching: false }
        UpdateHive3Table: CALL { on_failure: Route, batching: false, references: &[(ConnectionPool, "hive3-dbcp-service")] }
    }
    "hive_1_1" {
        PutHive_1_1QL: DATABASE { on_failure: RouteAndYield, batching: false, references: &[(ConnectionPool, "Hive Database Connection Pooling Service")], properties: PUT_HIVE, record_nanos: 0 }
        SelectHive_1_1QL: FETCH { input: InputRule::Allowed, properties: property!(RecordsPerPart, Count(0), "0", "hive-max-rows"), references: &[(ConnectionPool, "Hive Database Connection Pooling Service")] }
        UpdateHive_1_1Table: CALL { on_failure: Route, batching: false, references: &[(ConnectionPool, "hive11-dbcp-service")] }
    }
    "iceberg-processors" {
        PutIceberg: DATABASE ["success", "failure"] { input: InputRule::Allowed, batching: false }
        PutIcebergRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false, batch: 1_000, batch_bytes: 512 << 20 }
    }
    "ignite" {
        GetIgniteCache: FETCH { on_failure: RouteAndYield, batching }
        PutIgniteCache: CALL { on_failure: RouteAndYield, properties: batch!("250", "batch-size-for-entries") }
    }
    "influxdb" {
        ExecuteInfluxDBQuery: FETCH ["success", "retry", "failure"] { input: InputRule::Allowed, on_failure: RouteAndYield, batching }
        PutInfluxDB: CALL ["success", "retry", "failure", "failure-max-size"] { on_failure: RouteAndYield }
    }
    "iotdb" {
        PutIoTDBRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false }
        QueryIoTDBRecord: FETCH { on_failure: Route, batching }
    }
    "jms-processors" {
        PublishJMS: CALL { on_failure: RouteAndYield, batching: false, properties: batch!("1", "Maximum Batch Size") }
    }
    "kafka" {
        PublishKafka: PUBLISH_KAFKA
    }
    "kafka-1-0" {
        PublishKafka_1_0: PUBLISH_KAFKA { properties: &[], batch_bytes: 250 << 10 }
        PublishKafkaRecord_1_0: PUBLISH_KAFKA { properties: &[], record_nanos: RECORDS.record_nanos }
    }
    "kafka-2-0" {
        PublishKafka_2_0: PUBLISH_KAFKA { batch_bytes: 250 << 10 }
        PublishKafkaRecord_2_0: PUBLISH_KAFKA { record_nanos: RECORDS.record_nanos }
    }
    "kafka-2-6" {
        PublishKafka_2_6: PUBLISH_KAFKA
        PublishKafkaRecord_2_6: PUBLISH_KAFKA { record_nanos: RECORDS.record_nanos }
    }
    "kudu" {
        PutKudu: DATABASE ["success", "failure"] { on_failure: Route, properties: PUT_KUDU }
    }
    "language-translation" {
        YandexTranslate: FETCH ["success", "comms.failure", "translation.failure"] { on_failure: Route, batching }
    }
    "livy" {
        ExecuteSparkInteractive: CALL ["success", "wait", "failure"] { batching: false }
    }
    "mongodb" {
        DeleteGridFS: ASK { on_failure: Route, batching: false }
        DeleteMongo: CALL { on_failure: Route, batching: false }
        FetchGridFS: FETCH ["success", "original", "failure"] { original: ORIGINAL, on_failure: Route }
        GetMongo: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, relationships_vary, on_failure: Route }
        GetMongoRecord: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, on_failure: Route }
        PutGridFS: CALL ["success", "duplicate", "failure"] { on_failure: Route, batching: false }
        PutMongo: CALL { on_failure: RouteAndYield, batching: false }
        PutMongoBulkOperations: CALL { on_failure: RouteAndYield, batching: false }
        PutMongoRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false }
        RunMongoAggregation: FETCH ["results", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, on_failure: Route }
    }
    "mqtt" {
        PublishMQTT: CALL { on_failure: Route }
    }
    "parquet" {
        FetchParquet: FETCH ["success", "retry", "failure"] { on_failure: PenalizeAndYield, batching, yield_millis: 100 }
        PutParquet: DATABASE { on_failure: PenalizeAndYield, batching: false, yield_millis: 100 }
    }
    "redis" {
        PutRedisHashRecord: DATABASE ["success", "failure"] { on_failure: Route, batching: false }
    }
    "rethinkdb" {
        DeleteRethinkDB: ASK ["success", "not_found", "failure"] { on_failure: RouteAndYield, batching: false }
        GetRethinkDB: FETCH ["success", "not_found", "failure"] { on_failure: RouteAndYield }
        PutRethinkDB: CALL { on_failure: RouteAndYield }
    }
    "riemann" {
        PutRiemann: CALL { on_failure: RouteAndYield, properties: batch!("100", "Batch Size") }
    }
    "salesforce" {
        PutSalesforceObject: DATABASE ["success", "failure"] { batching: false }
        QuerySalesforceObject: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["failure", "original"], relationships_vary, on_failure: Route, serial, period_millis: 60_000 }
    }
    "slack" {
        PostSlack: CALL { on_failure: PenalizeAndYield, batching: false }
        PublishSlack: CALL ["success", "rate limited", "failure"] { on_failure: Route, batching: false, yield_millis: 3_000 }
        PutSlack: ASK { on_failure: PenalizeAndYield, batching: false }
    }
    "smb" {
        FetchSmb: FETCH { on_failure: Route }
        PutSmbFile: CALL { batching: false, properties: batch!("100", "Batch Size") }
    }
    "snmp" {
        GetSNMP: ASK { input: InputRule::Allowed, on_failure: RouteAndYield, batching: false }
        SendTrapSNMP: ASK { input: InputRule::Allowed, batching: false }
        SetSNMP: ASK { on_failure: PenalizeAndYield, batching: false }
    }
    "snowflake-processors" {
        GetSnowflakeIngestStatus: ASK ["success", "retry", "failure"] { batching: false, penalty_millis: 5_000, failures: &["failure", "retry"] }
        PutSnowflakeInternalStage: CALL { batching: false }
        StartSnowflakeIngest: ASK { batching: false }
    }
    "solr" {
        PutSolrContentStream: CALL ["success", "failure", "connection_failure"] { batching: false }
        PutSolrRecord: DATABASE ["success", "failure", "connection_failure"] { batching: false }
        QuerySolr: FETCH ["results", "facets", "stats", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, period_millis: 60_000, routing: Routing::First }
    }
    "splunk" {
        PutSplunk: CALL { on_failure: PenalizeAndYield, batching: false }
        PutSplunkHTTP: CALL { on_failure: Route, batching: false }
        QuerySplunkIndexingStatus: ASK ["success", "unacknowledged", "undetermined", "failure"] { on_failure: Route, batching: false, period_millis: 60_000, properties: batch!("10000", "Maximum Query Size", "max-query-size") }
    }
    "spring" {
        SpringContextProcessor: CALL { input: InputRule::Allowed, on_failure: RouteAndYield, batching: false }
    }
    "standard" {
        DeleteFile: ASK ["success", "not found", "failure"] { run_duration_millis: 25, service_micros: 200 }
        DeleteSFTP: ASK ["success", "not found", "failure"] { on_failure: PenalizeAndYield, run_duration_millis: 25, properties: batch!("500", "Batch Size") }
        DetectDuplicate: ASK ["non-duplicate", "duplicate", "failure"] { run_duration_millis: 25, service_micros: 1_000 }
        ExecuteSQL: FETCH { input: InputRule::Allowed, references: POOL, properties: SQL, task_micros: 3_500 }
        ExecuteSQLRecord: FETCH { input: InputRule::Allowed, references: POOL, properties: SQL, task_micros: 3_500 }
        FetchDistributedMapCache: FETCH ["success", "not-found", "failure"] { batching, service_micros: 1_000 }
        FetchFile: FETCH ["success", "not.found", "permission.denied", "failure"] { failures: &["failure", "not.found", "permission.denied"], service_micros: 200 }
        FetchFTP: FETCH ["success", "comms.failure", "not.found", "permission.denied"] { failures: &["comms.failure", "not.found", "permission.denied"] }
        FetchSFTP: FETCH ["success", "comms.failure", "not.found", "permission.denied"] { failures: &["comms.failure", "not.found", "permission.denied"] }
        GenerateTableFetch: FETCH { input: InputRule::Allowed, on_failure: Yield, serial, properties: property!(RecordsPerPart, Count(0), "10000", "Partition Size", "gen-table-fetch-partition-size"), references: POOL }
        HandleHttpResponse: CALL { on_failure: Route, batching: false, references: &[(ContextMap, "HTTP Context Map")] }
        InvokeHTTP: HTTP { properties: INVOKE_HTTP, variant: Some(invoke_http) }
        LookupAttribute: ASK ["matched", "unmatched", "failure"] { on_failure: Route, batch: 50, service_micros: 1_000 }
        PostHTTP: CALL
        PutDatabaseRecord: DATABASE { batching: false, references: POOL, properties: PUT_RECORDS }
        PutDistributedMapCache: CALL
        PutEmail: CALL { on_failure: RouteAndYield }
        PutFile: CALL { light, needs_core, service_micros: 160, task_micros: 30, megabyte_micros: REWRITE.megabyte_micros }
        PutFTP: CALL ["success", "reject", "failure"] { on_failure: PenalizeAndYield, properties: batch!("500", "Batch Size") }
        PutJMS: CALL { on_failure: RouteAndYield, batching: false, properties: batch!("10", "Message Batch Size") }
        PutRecord: DATABASE { on_failure: Route, batching: false }
        PutSFTP: CALL ["success", "reject", "failure"] { on_failure: PenalizeAndYield, properties: batch!("500", "Batch Size") }
        PutSQL: DATABASE { on_failure: RouteAndYield, references: POOL, properties: PUT_SQL, service_micros: 200, task_micros: 5_000, record_nanos: 0 }
        PutSyslog: CALL ["success", "invalid", "failure"] { on_failure: Route, batching: false, properties: batch!("25", "Batch Size"), failures: &["failure", "invalid"] }
        PutTCP: CALL { on_failure: PenalizeAndYield }
        PutUDP: CALL { on_failure: PenalizeAndYield }
        UpdateDatabaseTable: CALL { on_failure: Route, batching: false, references: &[(ConnectionPool, "updatedatabasetable-dbcp-service"), (ConnectionPool, "Database Connection Pooling Service")] }
    }
    "websocket-processors" {
        PutWebSocket: CALL { on_failure: Route, batching: false, serial }
    }
    "workday-processors" {
        GetWorkdayReport: FETCH ["success", "original", "failure"] { input: InputRule::Allowed, original: ORIGINAL, auto_terminated: &["original"], on_failure: PenalizeAndYield, batching }
    }
    "zendesk" {
        PutZendeskTicket: CALL { input: InputRule::Allowed, batching: false }
    }
}
