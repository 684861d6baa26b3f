//! Processors that are sent their data.

use super::families::*;

rows! {
    "beats" {
        ListenBeats: PUSH { properties: LISTENER }
    }
    "email" {
        ListenSMTP: PUSH { serial }
    }
    "grpc" {
        ListenGRPC: PUSH ["Success"]
    }
    "opentelemetry" {
        ListenOTLP: PUSH { period_millis: 25 }
    }
    "slack" {
        ListenSlack: PUSH { primary_only, yield_millis: 250 }
    }
    "snmp" {
        ListenTrapSNMP: PUSH ["success", "failure"]
    }
    "standard" {
        ListenFTP: PUSH
        ListenRELP: PUSH { properties: LISTENER }
        ListenSyslog: LISTEN ["success", "invalid"] { properties: SYSLOG }
        ListenTCPRecord: PUSH { batching }
        ListenUDPRecord: PUSH ["success", "parse.failure"] { batching, properties: LISTENER }
    }
    "websocket-processors" {
        ConnectWebSocket: PUSH ["text message", "binary message", "connected", "disconnected", "success", "failure"] { input: InputRule::Allowed, auto_terminated: &["disconnected", "success", "failure"], relationships_vary, serial, routing: Routing::First }
        ListenWebSocket: PUSH ["text message", "binary message", "connected", "disconnected"] { auto_terminated: &["disconnected"], relationships_vary, serial, routing: Routing::First }
    }
}
