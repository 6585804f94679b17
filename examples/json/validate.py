"""Checks JSON exports against their schema, and exits 1 if any is at fault.

    python3 validate.py stratos.schema.json stratos.json
"""

import json
import sys

from jsonschema import Draft7Validator


def read(path):
    with open(path, encoding="utf-8") as file:
        return json.load(file)


schema = read(sys.argv[1])
Draft7Validator.check_schema(schema)
validator = Draft7Validator(schema)
status = 0
for path in sys.argv[2:]:
    error = next(validator.iter_errors(read(path)), None)
    if error is None:
        print(f"{path}: valid")
    else:
        place = "/".join(map(str, error.absolute_path))
        print(f"{path}: /{place}: {error.message[:200]}")
        status = 1
sys.exit(status)
