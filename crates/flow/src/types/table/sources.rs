//! Processors that make FlowFiles, or fetch them from outside.

use super::families::*;

rows! {
    "airtable" {
        QueryAirtableTable: POLL { serial, primary_only, period_millis: 60_000, yield_millis: 15_000, properties: property!(RecordsPerPart, Count(0), "", "Max Records Per FlowFile", "max-records-per-flowfile") }
    }
    "amqp" {
        ConsumeAMQP: PULL { properties: batch!("10", "Batch Size", "batch.size") }
    }
    "asana-processors" {
        GetAsanaObject: PULL ["new", "updated", "removed"] { serial, primary_only, batch: EVERYTHING }
    }
    "aws" {
        ConsumeKinesisStream: PULL { relationships_vary, serial, references: &[(RecordReader, "amazon-kinesis-stream-record-reader"), (RecordReader, "Record Reader")], batch: 10_000, service_micros: 25 }
        GetSQS: PULL { batching, properties: batch!("10", "Batch Size") }
        ListS3: LIST { primary_only }
    }
    "aws-kinesis" {
        ConsumeKinesis: PULL { relationships_vary, yield_millis: 100, references: &[(Demarcator, "Message Demarcator"), (RecordReader, "Record Reader")], batch: 10_000, service_micros: 25 }
    }
    "azure" {
        ConsumeAzureEventHub: PULL { relationships_vary, serial, references: &[(RecordReader, "record-reader"), (RecordReader, "Record Reader")], batch: 10_000, service_micros: 25 }
        GetAzureEventHub: CONSUME { properties: batch!("100", "Partition Receiver Fetch Size", "Partition Recivier Fetch Size") }
        GetAzureQueueStorage: PULL { properties: batch!("32", "batch-size") }
        GetAzureQueueStorage_v12: PULL { properties: batch!("32", "Message Batch Size") }
        ListAzureBlobStorage: LIST { primary_only }
        ListAzureBlobStorage_v12: LIST { primary_only }
        ListAzureDataLakeStorage: LIST { primary_only }
    }
    "box" {
        ConsumeBoxEnterpriseEvents: POLL { serial, primary_only }
        ConsumeBoxEvents: PULL { serial, primary_only }
        ListBoxFile: LIST { primary_only }
    }
    "cdc-mysql" {
        CaptureChangeMySQL: PULL { serial, primary_only, batch: 1_000 }
    }
    "dropbox-processors" {
        ListDropbox: LIST { primary_only }
    }
    "elasticsearch" {
        ScrollElasticsearchHttp: POLL ["success", "failure"] { batching }
    }
    "elasticsearch-restapi" {
        ConsumeElasticsearch: POLL ["hits", "aggregations"] { relationships_vary, serial, primary_only, period_millis: 60_000, routing: Routing::First }
        SearchElasticsearch: POLL ["hits", "aggregations"] { relationships_vary, serial, primary_only, period_millis: 60_000, routing: Routing::First }
    }
    "email" {
        ConsumeEWS: PULL
        ConsumeIMAP: CONSUME { service_micros: 5_000 }
        ConsumePOP3: CONSUME { service_micros: 5_000 }
    }
    "flume" {
        ExecuteFlumeSource: PULL { serial }
    }
    "gcp" {
        ConsumeGCPubSub: PULL { relationships_vary, properties: batch!("15", "Batch Size Threshold", "gcp-pubsub-publish-batch-size"), references: &[(Demarcator, "Message Demarcator"), (RecordReader, "Record Reader")] }
        ConsumeGCPubSubLite: PULL
        ListGCSBucket: LIST { primary_only }
        ListGoogleDrive: LIST { primary_only }
    }
    "hadoop" {
        GetHDFS: PULL { properties: GET_HDFS, service_micros: 5_000 }
        GetHDFSEvents: PULL { serial, batch: 1_000 }
        GetHDFSSequenceFile: PULL { properties: GET_HDFS, service_micros: 5_000 }
        ListHDFS: LIST { primary_only }
    }
    "hbase" {
        GetHBase: PULL { serial, period_millis: 60_000, batch: EVERYTHING }
    }
    "hubspot" {
        GetHubSpot: POLL { serial, primary_only, period_millis: 60_000, yield_millis: 10_000 }
    }
    "jms-processors" {
        ConsumeJMS: PULL ["success", "parse.failure"] { auto_terminated: &["parse.failure"], relationships_vary, properties: batch!("1", "Maximum Batch Size"), references: &[(RecordReader, "record-reader"), (RecordReader, "Record Reader")] }
    }
    "kafka" {
        ConsumeKafka: CONSUME { references: &[(Demarcator, "Message Demarcator"), (RecordReader, "Record Reader"), (Demarcator, "message-demarcator")], properties: KAFKA, batch: 10_000 }
    }
    "kafka-1-0" {
        ConsumeKafka_1_0: OLD_CONSUME_KAFKA { references: &[(Demarcator, "message-demarcator")] }
        ConsumeKafkaRecord_1_0: OLD_CONSUME_KAFKA ["success", "parse.failure"] { references: &[(RecordReader, "record-reader")] }
    }
    "kafka-2-0" {
        ConsumeKafka_2_0: OLD_CONSUME_KAFKA { references: &[(Demarcator, "message-demarcator")] }
        ConsumeKafkaRecord_2_0: OLD_CONSUME_KAFKA ["success", "parse.failure"] { references: &[(RecordReader, "record-reader")] }
    }
    "kafka-2-6" {
        ConsumeKafka_2_6: OLD_CONSUME_KAFKA { references: &[(Demarcator, "message-demarcator")] }
        ConsumeKafkaRecord_2_6: OLD_CONSUME_KAFKA ["success", "parse.failure"] { references: &[(RecordReader, "record-reader")] }
    }
    "mqtt" {
        ConsumeMQTT: PULL ["Message", "parse.failure"] { auto_terminated: &["parse.failure"], relationships_vary, serial, references: &[(RecordReader, "record-reader"), (Demarcator, "message-demarcator"), (RecordReader, "Record Reader"), (Demarcator, "Message Demarcator")], properties: batch!("", "Max Queue Size"), batch: 1_000 }
    }
    "shopify" {
        GetShopify: POLL { serial, primary_only, period_millis: 60_000 }
    }
    "slack" {
        ConsumeSlack: POLL { serial, primary_only, yield_millis: 3_000 }
    }
    "smb" {
        GetSmbFile: PULL { properties: GET_SMB, service_micros: 5_000 }
        ListSmb: LIST { primary_only }
    }
    "social-media" {
        ConsumeTwitter: PULL { batching, primary_only }
        GetTwitter: PULL { batching }
    }
    "solr" {
        GetSolr: POLL { period_millis: 60_000 }
    }
    "splunk" {
        GetSplunk: POLL { serial, period_millis: 60_000 }
    }
    "standard" {
        ExecuteProcess: POLL
        GenerateFlowFile: GENERATOR { period_millis: 60_000, properties: GENERATE }
        GenerateRecord: GENERATOR { properties: GENERATE_RECORD }
        GetFile: PULL { properties: GET_FILE }
        GetFileResource: GENERATOR { batching: false, period_millis: 60_000 }
        GetFTP: PULL { properties: GET_REMOTE, service_micros: 5_000 }
        GetHTTP: POLL
        GetJMSQueue: PULL { properties: batch!("10", "Message Batch Size") }
        GetJMSTopic: PULL { serial, primary_only, properties: batch!("10", "Message Batch Size") }
        GetSFTP: PULL { properties: GET_REMOTE, service_micros: 5_000 }
        ListDatabaseTables: LIST { primary_only, references: &[(ConnectionPool, "list-db-tables-db-connection"), (ConnectionPool, "Database Connection Pooling Service")] }
        ListFile: LIST
        ListFTP: LIST { primary_only }
        ListSFTP: LIST { primary_only }
        QueryDatabaseTable: POLL { serial, primary_only, period_millis: 60_000, references: POOL, properties: SQL }
        QueryDatabaseTableRecord: POLL { serial, primary_only, period_millis: 60_000, references: POOL, properties: SQL }
        TailFile: POLL { serial, period_millis: 30_000, service_micros: 200 }
    }
    "tcp" {
        GetTCP: PULL ["Success", "Partial"] { serial, routing: Routing::First }
    }
    "windows-event-log" {
        ConsumeWindowsEventLog: PULL { serial, batch: 1_024 }
    }
    "zendesk" {
        GetZendesk: POLL { serial, primary_only, period_millis: 60_000, yield_millis: 20_000 }
    }
}
