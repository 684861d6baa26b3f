scenario-untitled = New flow
scenario-missing = The scenario “{ $name }” could not be loaded.

# "-full-2" is the caption while two queues are full and hold their sources.
scenario-slow-database = A slow database
scenario-slow-database-about = 50 FlowFiles arrive each second, and the database takes 33. Watch its queue fill, and point at or tap a bar for the forecast.
scenario-slow-database-full-1 = The queue is full, so NiFi holds the processor before it. That is back pressure. The queue upstream fills next, and NiFi’s forecast misses it.
scenario-slow-database-full-2 = The pressure has reached Kafka. To cure it, select “Write to database” and give it 2 Concurrent Tasks under Settings.

scenario-locked-loop = A loop that locks
scenario-locked-loop-about = The database goes down for five minutes and failures go round a retry loop. Will the flow recover when it is back?
scenario-locked-loop-full-1 = One queue of the loop is full, so “Retry later” is held and the other queue fills.
scenario-locked-loop-full-2 = Both queues of the loop are full. Each processor waits for the other, even after the database is back at 00:07:00.

scenario-starved-merge = A merge that never happens
scenario-starved-merge-about = The merge waits for 15,000 FlowFiles, and its queue admits 10,000.
scenario-starved-merge-full-1 = FlowFiles in a bin still count as queued, so no more can come. A Max Bin Age would free them.

scenario-slow-node = One slow node
scenario-slow-node-about = Three nodes take turns, and the third is slow. Select the first queue to see a bar for each node.
scenario-slow-node-full-1 = Round robin never skips the slow node, so the whole cluster drops to its pace.

scenario-lag-and-loss = Lag and loss outside NiFi
scenario-lag-and-loss-about = The database is down from minute 2 to minute 10. Kafka keeps what NiFi cannot take, and a UDP listener loses it.

scenario-throttle = A throttle
scenario-throttle-about = ControlRate lets out 600 a minute, all at once, while 900 arrive.
scenario-throttle-full-1 = A full queue before a throttle is no fault: it is how the limit reaches the source.
