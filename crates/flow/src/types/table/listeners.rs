//! Processors that are sent their data.

use super::families::*;

/// Commits from its server's own threads, so it loses nothing. We take back pressure to hold its senders.
const SERVER: Row = Row {
    overflow: Overflow::Hold,
    ..PUSH
};

rows! {
    "beats" {
        ListenBeats: LISTEN { overflow: Overflow::Hold, batching: false }
    }
    "email" {
        ListenSMTP: SERVER { serial }
    }
    "grpc" {
        ListenGRPC: SERVER ["Success"]
    }
    "opentelemetry" {
        ListenOTLP: PUSH { outside: Outside::Push(1_000), overflow: Overflow::Refuse, period_millis: 25, properties: property!(Buffer, Count(1), "", "Queue Capacity") }
    }
    "slack" {
        ListenSlack: SERVER { primary_only, yield_millis: 250 }
    }
    "snmp" {
        ListenTrapSNMP: SERVER ["success", "failure"]
    }
    "standard" {
        ListenFTP: SERVER
        ListenRELP: LISTEN { overflow: Overflow::Hold, batching: false }
        ListenSyslog: LISTEN ["success", "invalid"] { properties: SYSLOG }
        ListenTCPRecord: LISTEN { overflow: Overflow::Hold, properties: batch!("1000", "record-batch-size") }
        ListenUDPRecord: LISTEN ["success", "parse.failure"] { properties: RECORD_LISTENER }
    }
    "websocket-processors" {
        ConnectWebSocket: SERVER ["text message", "binary message", "connected", "disconnected", "success", "failure"] { input: InputRule::Allowed, auto_terminated: &["disconnected", "success", "failure"], relationships_vary, serial, routing: Routing::First }
        ListenWebSocket: SERVER ["text message", "binary message", "connected", "disconnected"] { auto_terminated: &["disconnected"], relationships_vary, serial, routing: Routing::First }
    }
}
