site-outdated = Headroom has been updated since this tab was opened. Reload the page to go on.
site-not-loaded = Part of Headroom could not be downloaded ({ $detail }). Check the connection, and try again.
site-host-flow-failed = The flow for this page could not be opened. { $cause }
keep-field-left-out = The text that you are typing cannot be used yet, so the file has that field’s earlier value.
timeline-no-length = It must be longer than 0.
cli-bare-address = { $address } holds no flow, and Headroom downloads nothing. Give a file, or the whole link from Share in quotes.
site-loading = Loading
site-retry = Try again
