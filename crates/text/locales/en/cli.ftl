## The headroom command.

cli-cannot-open = Cannot read { $path }: { $cause }
cli-runaway = The run stopped at { $time }: FlowFiles multiply without bound in { $queue }.
cli-idle-change = The timed change at { $time } of { $field } in “{ $id }” does nothing. { $cause }
cli-slow = The run has reached { $time }. At this pace it ends in about { $left }; Ctrl+C stops it.
cli-run-title = { $name } at { $time }. In, Out and Tasks cover the last five minutes.
cli-connection = Connection
cli-queued = Queued
cli-of-count = Count
cli-of-size = Size
cli-in = In
cli-out = Out
cli-full = full
cli-processor = Processor
cli-tasks = Tasks/Time
cli-doing = Now
cli-created = Created
cli-delivered = Delivered
cli-discarded = Discarded as failed
cli-expired = Expired
cli-lag = Waiting outside NiFi
cli-lost = Lost outside NiFi
cli-latency = Latency
cli-latencies = median { $median }, 95% within { $tail }, longest { $most }
cli-assumed = These figures rest on assumed rates for { $count ->
        [one] { $count } component
       *[other] { $count } components
    }. Add --status for real ones.
cli-unmatched = Not found in the status reply, so left as they were ({ $count }): { $ids }
cli-strangers = In the status reply but not in the flow ({ $count }): { $names }
