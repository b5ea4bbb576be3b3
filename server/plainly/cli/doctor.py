import json
from dataclasses import asdict

import click


@click.command("doctor")
@click.option("--quick", is_flag=True, help="Do not load the models, and so download nothing.")
@click.option("--json", "as_json", is_flag=True, help="Write the findings as JSON.")
def command(quick: bool, as_json: bool) -> None:
    """Say which device, models and versions are in use, and what is wrong."""
    from plainly.cli._diagnosis import examine

    findings = []
    for finding in examine(load_models=not quick):
        findings.append(finding)
        if not as_json:
            colour = {"ok": "green", "note": "yellow", "problem": "red"}[finding.status]
            click.echo(f"{click.style(f'{finding.status:8}', colour)} {finding.topic:10} {finding.detail}")
    problems = sum(finding.status == "problem" for finding in findings)
    if as_json:
        click.echo(json.dumps({"ok": not problems, "findings": [asdict(finding) for finding in findings]}, indent=2))
    else:
        click.echo(f"\n{problems} to put right." if problems else "\nNothing is wrong.")
    click.get_current_context().exit(1 if problems else 0)
