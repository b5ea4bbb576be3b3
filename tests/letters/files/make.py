"""Saves the letters here again, with Chromium and LibreOffice: python tests/letters/files/make.py"""

import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent.resolve()

with tempfile.TemporaryDirectory() as profile:
    chromium = ["chromium", "--headless=new", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND"]
    printing = [f"--user-data-dir={profile}", "--no-pdf-header-footer", f"--print-to-pdf={HERE / 'chromium.pdf'}"]
    subprocess.run([*chromium, *printing, (HERE / "letter.html").as_uri()], check=True)
    locked = '{"EncryptFile":{"type":"boolean","value":"true"},"DocumentOpenPassword":{"type":"string","value":"x"}}'
    for target, name in [
        (f"pdf:writer_pdf_Export:{locked}", "locked.pdf"),
        ("pdf", "writer.pdf"),
        ("docx", "writer.docx"),
    ]:
        office = ["soffice", f"-env:UserInstallation={Path(profile).as_uri()}/office", "--headless"]
        subprocess.run([*office, "--convert-to", target, "--outdir", profile, HERE / "notice.fodt"], check=True)
        (HERE / name).write_bytes(Path(profile, f"notice{Path(name).suffix}").read_bytes())
