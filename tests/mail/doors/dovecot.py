"""Debian's Dovecot, on loopback, in a folder of its own."""

import grp
import imaplib
import os
import pwd
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from urllib.parse import quote

from tests.hosting import wait_for

USER, PASSWORD, TOKEN = "orders@vedette.example", 'correct "horse" battery', "ya29.a-fresh-token"

CONFIGURATION = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{certificate}
ssl_key = <{folder}/server.key
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
passdb {{
  driver = passwd-file
  mechanisms = xoauth2
  args = {folder}/tokens
}}
passdb {{
  driver = passwd-file
  mechanisms = plain
  args = {folder}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {clear_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def make_certificate(folder, name):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=test"
    files = ["-keyout", folder / f"{name}.key", "-out", folder / f"{name}.pem"]
    subprocess.run(
        [*command.split(), "-addext", "subjectAltName=IP:127.0.0.1", *files], check=True, capture_output=True
    )
    return folder / f"{name}.pem"


class Dovecot:
    def __init__(self, folder):
        self.folder, self.port, self.clear_port = folder, free_port(), free_port()
        self.certificate = make_certificate(folder, "server")
        # Dovecot will not serve mail as root.
        account = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (folder / "dovecot.conf").write_text(CONFIGURATION.format(**vars(self), **names))
        (folder / "passwords").write_text(f"{USER}:{{PLAIN}}{PASSWORD}\n")
        (folder / "tokens").write_text(f"{USER}:{{PLAIN}}{TOKEN}\n")
        (folder / "mail").mkdir()
        os.chown(folder / "mail", account.pw_uid, account.pw_gid)
        folder.chmod(0o755)
        self.variables = {
            "VEDETTE_IMAP_URL": f"imap+ssl://{quote(USER)}@127.0.0.1:{self.port}",
            "VEDETTE_IMAP_PASSWORD": PASSWORD,
            "VEDETTE_IMAP_CA_FILE": str(self.certificate),
        }

    def start(self):
        program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
        assert program, "Install dovecot-imapd."
        self.process = subprocess.Popen([program, "-F", "-c", self.folder / "dovecot.conf"])
        wait_for(self._is_listening)

    def _is_listening(self):
        assert self.process.poll() is None, "Dovecot did not start."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    @contextmanager
    def client(self):
        context = ssl.create_default_context(cafile=self.certificate)
        with imaplib.IMAP4_SSL("127.0.0.1", self.port, ssl_context=context, timeout=60) as client:
            client.login(USER, PASSWORD)
            yield client

    def deliver(self, raw, at):
        with self.client() as client:
            assert client.append("INBOX", None, at, raw)[0] == "OK"

    def unseen(self):
        with self.client() as client:
            client.select(readonly=True)
            return len(client.search(None, "UNSEEN")[1][0].split())
