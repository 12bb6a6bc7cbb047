"""Reads the unseen mail with imaplib and answers it with smtplib. Prints what it saw as JSON."""
import email, email.policy, imaplib, json, smtplib, ssl, sys

mode, imap_port, smtp_port, user, password = sys.argv[1:]
trust = ssl.create_default_context()  # SSL_CERT_FILE names the gateway's bundle
trust.verify_flags |= ssl.VERIFY_X509_STRICT
if mode == "tls":
    imap = imaplib.IMAP4_SSL("localhost", int(imap_port), ssl_context=trust)
    smtp = smtplib.SMTP_SSL("localhost", int(smtp_port), "agent.test", context=trust)
else:
    imap = imaplib.IMAP4("localhost", int(imap_port))
    smtp = smtplib.SMTP("localhost", int(smtp_port), "agent.test")
    if mode == "starttls":
        imap.starttls(trust)
        smtp.starttls(context=trust)

seen = []
with imap, smtp:
    imap.login(user, password)
    smtp.login(user, password)
    imap.select("INBOX")
    for number in imap.search(None, "UNSEEN")[1][0].split():
        message = email.message_from_bytes(imap.fetch(number, "(RFC822)")[1][0][1], policy=email.policy.default)
        reply = f"To: {message['From']}\r\nIn-Reply-To: {message['Message-ID']}\r\n\r\nThank you.\r\n"
        try:
            smtp.sendmail(user, [message["From"]], reply)
            seen.append([message["X-Is-Automated"], 250])
        except smtplib.SMTPResponseException as error:
            seen.append([message["X-Is-Automated"], error.smtp_code])
print(json.dumps(seen))
