## headroom capture.

capturing-from = Reading from { $address }
capturing-progress = History { $at } of { $of }
capturing-done = Saved { $files ->
        [one] { $files } reply
       *[other] { $files } replies
    } about “{ $name }” in { $path }
capturing-password = Password of { $user }:
capturing-token = Access token:

capturing-bad-url = URL is not NiFi's address. Give one like https://nifi.example.org:8443/nifi, with no user name or password in it.
capturing-bad-group = --group { $id }: this is not an id. NiFi shows a group's id in the Operation panel, and in the address of its canvas.
capturing-exists = { $path } exists already. Give --out a new folder or zip, so that two captures do not mix.
capturing-cannot-write = Cannot write { $path }: { $cause }
capturing-needs-https = A token, a password or a certificate is sent only to an https address. For a NiFi without TLS, leave them out and unset NIFI_TOKEN.
capturing-no-terminal = There is no terminal to ask on. Set { $variable }.
capturing-bad-token = The access token is empty, or has characters that no token has.
capturing-wrong-password = NiFi did not accept the user name and password.
capturing-no-passwords = This NiFi takes no passwords. Use a token or a client certificate, or save the replies from a browser.
capturing-no-certificate = { $path } has no certificate in PEM. To convert a .p12 file: openssl pkcs12 -in FILE.p12 -nodes -out FILE.pem
capturing-no-key = { $path } has no unencrypted private key in PEM. Name its file with --key.
capturing-other-key = The key in { $path } does not belong to the certificate, or is of a kind that cannot be used.

capturing-untrusted = NiFi's certificate is not signed by a known authority. If it is self-signed, as it is by default, give it to --ca-file. On NiFi's machine, keytool -list -rfc -keystore conf/truststore.p12 prints it.
capturing-bad-certificate = NiFi's certificate cannot be accepted: { $cause }.
capturing-tls-refused = NiFi refused the TLS connection ({ $cause }). It may need a client certificate that it trusts: see --cert.
capturing-not-tls = This port does not speak TLS. Try the address with http://.
capturing-sign-in = NiFi wants a valid sign-in (401). Use --user, --cert, or a fresh token in NIFI_TOKEN.
capturing-forbidden = This user may not read that (403). The policy “view the user interface” is needed.
capturing-not-found = NiFi has nothing at that address (404). Check the URL and the group's id.
capturing-status = NiFi answered with HTTP status { $cause }.
capturing-redirect = The answer is a redirect to { $to }, which is not followed. If that is NiFi, give it as URL. If it is a login page, use a token, or save the replies from a browser.
capturing-network = The request failed: { $cause }.
capturing-not-nifi = The answer is not NiFi's reply. It may be a login page: use a token, or save the replies from a browser.

capturing-lacks-flow = The flow definition was not read. Add one to the capture, or give the capture to --status beside a flow file.
capturing-lacks-diagnostics = The cores, heap and disks were not read.
capturing-lacks-config = The size of the thread pool was not read.
capturing-lacks-about = NiFi's version was not read.
capturing-lacks-bulletins = Bulletins were not read.
capturing-policy-flow = It needs the policy “view the component” on the group, on all that is in it, and on the services that it uses.
capturing-policy-diagnostics = They need the policy “view system diagnostics”.
capturing-policy-config = It needs the policy “access the controller”, to view.
capturing-policy-about = It needs the policy “view the user interface”.
capturing-policy-bulletins = They need the policy “view the user interface”.
capturing-lacks-histories = Histories that were not read: { $count }. { $cause }
capturing-some-histories = Histories were asked for { $count } of { $of } components: the fullest queues and the busiest steps. --histories sets how many.
capturing-some-bulletins = Bulletins are read for the first { $count } groups only. Capture a group further down for the rest.
capturing-full = { $name } was left out: with it the capture would pass the limit of { $limit } MB.
