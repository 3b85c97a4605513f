tag: Access
routes:
  GET /v1/openapi.json:
    id: describeApi
    summary: Give this document
    gives: {200: {type: object}}
