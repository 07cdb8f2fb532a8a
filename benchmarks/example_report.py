"""`python -m benchmarks.example_report`: write docs/example-report.pdf from a demo case."""

from pathlib import Path

import paraph
from paraph.samples import demo_case

OUT = Path(__file__).parents[1] / "docs" / "example-report.pdf"


def main() -> None:
    case = demo_case("The loan")
    result = paraph.enroll([each.open() for each in case.references]).verify(case.questioned.open())
    notes = f"{case.story}\nThe name is invented, and every signature was drawn by a program."
    OUT.write_bytes(result.to_pdf(case="Example, with synthetic signatures", notes=notes))


if __name__ == "__main__":
    main()
