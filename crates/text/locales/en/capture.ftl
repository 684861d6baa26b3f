## Reading a capture.

capture-skipped = { $name } was left out. { $cause }
capture-more-skipped = Other files left out: { $count }.
capture-stranger = It is not one of the replies that a capture holds.
capture-no-status = The capture has no status reply. Add the one from /nifi-api/flow/process-groups/ID/status?recursive=true&nodewise=true.
capture-no-definition = The capture has no flow definition. In NiFi, right-click the group, choose Download Flow Definition, and add that file.
capture-two = { $first } and { $second } are the same part of a capture, which holds one definition and one status. Open each capture by itself.
capture-too-many-files = It holds more than the limit of { $limit } files.
capture-broken-zip = The zip is damaged, cut short, encrypted or packed by a method other than Deflate. Unpack it and open the folder.
capture-detail-alone = This reply is one part of a capture. Open it together with the flow definition and the status reply, as a folder, a zip or loose files.

## What was saved in place of a reply.

saved-not-allowed = This is NiFi's refusal, not its reply: the request had no valid token, or the user may not read this. Sign in, and save it again.
saved-http-status = This is a response with HTTP status { $code }, not NiFi's reply. Check the address and the id in it, and save it again.
saved-web-page = This is a web page, most likely a login page, not NiFi's reply. Sign in to NiFi, open the address under /nifi-api in the same browser, and save it again.
saved-powershell = PowerShell cut this reply off. Save it with Invoke-WebRequest -OutFile, or give ConvertTo-Json the option -Depth 100.
saved-python-print = This is a printed Python object, not JSON. Save it with json.dump(reply.to_dict(), file, default=str).
saved-viewer-tree = This is the tree that a browser's JSON viewer shows, not the reply. Use the viewer's Save button, or copy from its Raw Data tab.

## A capture on the page, and its bulletins.

files-capture = The capture
files-pick-folder = Open a capture's folder…
capture-bulletin = Bulletin from { $source }: { $text }
capture-bulletins = Bulletins
capture-bulletins-help = The last warning or error of each component. Their text can quote data, so it is not saved with the flow.
capture-has-bulletins = NiFi reports warnings or errors for { $count ->
        [one] { $count } component
       *[other] { $count } components
    }.

## Making a capture.

addresses-nifi = NiFi's address
addresses-nifi-help = Copy it from the browser while the group is open. This page never contacts it.
addresses-bad = Give an address like https://nifi.example.org:8443/nifi, with no user name or password in it.
addresses-command = The command that makes a capture
addresses-title = Without the command: save the replies from a browser
addresses-help = Sign in to NiFi in this browser. Open each address and save it, then drop all the files here together. The first two are needed, and the rest make the diagnosis surer.
addresses-definition = Flow definition
addresses-status = Status
addresses-diagnostics = Cores, heap and disks
addresses-config = Thread pool
addresses-about = Version
addresses-bulletins = Bulletins
addresses-history = History of { $name }
addresses-queue-history = History of the queue before { $name }
