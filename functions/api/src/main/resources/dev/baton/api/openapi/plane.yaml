tag: Control plane
routes:
  PUT /v1/credentials/{provider}:
    id: setCredential
    summary: Store the credential for fly or google, which the API cannot read back
    takes:
      type: object
      required: [value]
      properties:
        value: {type: string, writeOnly: true}
        dryRun: {type: boolean}
    gives:
      200:
        type: object
        required: [provider, note]
        properties:
          provider: {type: string}
          dryRun: {type: boolean}
          note: {type: string, description: When it takes effect.}
  GET /v1/version:
    id: getVersion
    summary: Give the API's version and its clock
    gives:
      200:
        type: object
        required: [version, time]
        properties:
          version: {type: string}
          time: {$ref: Time}
  POST /v1/probes:
    id: probe
    summary: Ask each function, through its queue, to check itself
    gives: {202: Probe}
  GET /v1/probes/{probe}:
    id: getProbe
    summary: Say which functions have not answered
    gives: {200: Probe}
  GET /v1/probes/{probe}/checks:
    id: getChecks
    summary: Judge the control plane's health
    gives:
      200:
        type: object
        required: [version, checks]
        properties:
          version: {type: string}
          checks:
            type: array
            items:
              type: object
              required: [name, status, message]
              properties:
                name: {type: string}
                status: {enum: [ok, skipped, warning, broken]}
                message: {type: string}
                fix: {type: string}
schemas:
  Probe:
    type: object
    required: [probe, pending]
    properties:
      probe: {type: string}
      pending: {$ref: Texts}
