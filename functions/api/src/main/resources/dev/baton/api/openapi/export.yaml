# Export, import, clear and resume each do a bounded part of their work: repeat them until the state
# is the one that is wanted.
tag: Export
routes:
  GET /v1/plane:
    id: getPlane
    summary: Say whether the control plane is halted
    gives: {200: Plane}
  POST /v1/plane/export:
    id: haltToExport
    summary: Halt the control plane; repeat until it is exporting
    takes: MaybeDry
    gives: {200: Plane}
  POST /v1/plane/import:
    id: haltToImport
    summary: Halt an empty control plane; repeat until it is importing
    takes:
      type: object
      required: [checksum]
      properties:
        checksum: {type: string}
        dryRun: {type: boolean}
    gives: {200: Plane}
  POST /v1/plane/clear:
    id: clearImport
    summary: Remove what an import has loaded; repeat until it is running
    takes: MaybeDry
    gives: {200: Plane}
  POST /v1/plane/resume:
    id: resume
    summary: End a halt, raising generations if need be; repeat until it is running
    takes:
      type: object
      properties:
        restored: {type: boolean}
        discardExport: {type: boolean}
        dryRun: {type: boolean}
    gives: {200: Plane}
  POST /v1/plane/halts/{halt}/exported:
    id: completeExport
    summary: Say that the export is whole
    takes: Checksum
    gives: {200: Plane}
  POST /v1/plane/halts/{halt}/imported:
    id: completeImport
    summary: Say that the import has been read back
    takes: Checksum
    gives: {200: Plane}
  GET /v1/plane/halts/{halt}/items:
    id: readItems
    summary: Read a page of the table
    parameters: [place]
    gives: {200: {page: items, of: Item}}
  PUT /v1/plane/halts/{halt}/items:
    id: loadItems
    summary: Load items
    takes:
      type: object
      required: [items]
      properties:
        items: {type: array, maxItems: 100, items: {$ref: Item}}
    gives:
      200:
        type: object
        required: [kept]
        properties:
          kept:
            type: array
            description: Where the control plane keeps its own item.
            items:
              type: object
              properties:
                partition: {type: string}
                sort: {type: string}
  GET /v1/plane/halts/{halt}/secrets:
    id: listSecrets
    summary: Name the secrets that travel
    gives: {200: SecretNames}
  POST /v1/plane/halts/{halt}/secret-values:
    id: readSecrets
    summary: Read up to 10 secrets
    takes: SecretNames
    gives: {200: Secrets}
  PUT /v1/plane/halts/{halt}/secrets:
    id: loadSecrets
    summary: Load up to 10 secrets
    takes: Secrets
    gives:
      200:
        type: object
        required: [stored]
        properties:
          stored: {type: integer}
  GET /v1/plane/halts/{halt}/blobs:
    id: listBlobs
    summary: List a page of the blobs' keys
    parameters: [place]
    gives: {200: {page: keys, of: {type: string}}}
  POST /v1/plane/halts/{halt}/links:
    id: signBlobs
    summary: Get short-lived URLs for blobs
    takes:
      type: object
      required: [keys]
      properties:
        keys: {type: array, maxItems: 50, items: {type: string}}
        upload: {type: boolean}
    gives:
      200:
        type: object
        required: [urls]
        properties:
          urls: {$ref: Texts}
schemas:
  MaybeDry:
    type: object
    properties:
      dryRun: {type: boolean}
  Checksum:
    type: object
    required: [checksum]
    properties:
      checksum: {type: string}
  Plane:
    type: object
    required: [state, standIns]
    properties:
      state:
        enum: [running, stopping_to_export, exporting, exported, stopping_to_import, importing,
          imported, clearing, restored, raising]
      halt:
        type: object
        required: [id, message, next]
        properties:
          id: {type: string}
          by: {type: string}
          at: {$ref: Time}
          message: {type: string}
          next: {type: string}
      standIns: {$ref: Texts, description: The providers that are stand-ins here.}
      raises: {type: boolean}
  Item:
    type: object
    required: [partition, sort, version, format, body]
    properties:
      partition: {type: string}
      sort: {type: string}
      version: {type: integer}
      format: {type: integer}
      body: {type: string}
      dueAt: {$ref: Time}
  SecretNames:
    type: object
    required: [names]
    properties:
      names: {$ref: Texts}
  Secrets:
    type: object
    required: [secrets]
    properties:
      secrets:
        type: array
        items:
          type: object
          required: [name, value]
          properties:
            name: {type: string}
            value: {type: string}
