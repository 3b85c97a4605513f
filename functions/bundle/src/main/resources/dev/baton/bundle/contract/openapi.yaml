tag: Bundles
routes:
  POST /v1/boxes/{box}/plans:
    id: planBundle
    summary: Work out what applying a bundle would change
    parameters: [key]
    takes: BundleRequest
    gives: {202: Operation}
  POST /v1/boxes/{box}/applies:
    id: applyBundle
    summary: Apply a bundle
    parameters: [key]
    takes: BundleRequest
    gives: {202: Operation}
  POST /v1/boxes/{box}/proofs:
    id: proveSuccessor
    summary: Check that a resource could be retired, changing nothing
    parameters: [key]
    takes: BundleRequest
    gives: {202: Operation}
  POST /v1/boxes/{box}/retirements:
    id: retire
    summary: Retire a resource once its successor is proved
    parameters: [key]
    takes: BundleRequest
    gives: {202: Operation}
  GET /v1/boxes/{box}/bundles/{bundle}:
    id: getInventory
    summary: Show what a bundle owns
    gives: {200: Inventory}
  GET /v1/plans/{id}:
    id: getBundlePlan
    summary: Show the plan that an operation made
    gives: {200: BundlePlan}
schemas:
  Box:
    properties:
      bundles:
        type: array
        items:
          type: object
          required: [name, app, retired, resources]
          properties:
            name: {type: string}
            app: {type: string}
            revision: {type: integer}
            retired: {$ref: Texts}
            resources: {type: integer}
  BundleRequest:
    type: object
    description: Only a proof and a retirement take id, successor and successorBox.
    required: [bundle]
    properties:
      bundle: {type: string, description: The text of the file.}
      file: {type: string, description: What errors call it.}
      app: {$ref: Name}
      allowRemove: {$ref: Texts}
      revive: {$ref: Texts}
      adopt: {$ref: Texts}
      forget: {$ref: Texts}
      confirm: {type: string, description: The digest that a plan gave.}
      id: {type: string}
      successor: {type: string, description: BUNDLE/ID}
      successorBox: {$ref: Name}
  Inventory:
    type: object
    required: [name, app, box, retired, resources]
    properties:
      name: {type: string}
      app: {type: string}
      box: {type: string}
      revision: {type: integer}
      retired: {$ref: Texts}
      resources:
        type: array
        items:
          type: object
          required: [id, kind, protect, state]
          properties:
            id: {type: string}
            kind: {type: string}
            path: {type: string}
            protect: {type: boolean}
            state: {enum: [owned, retiring]}
  BundlePlan:
    type: object
    required: [checked, changes, obstacles, summary]
    properties:
      box: {type: string}
      bundle: {type: string}
      checked: {type: boolean, description: False if the box did not answer.}
      changes:
        type: array
        items:
          type: object
          required: [id, kind, action]
          properties:
            id: {type: string}
            kind: {type: string}
            action: {type: string}
            detail: {type: string}
      obstacles: {$ref: Texts}
      confirm: {type: string}
      summary: {type: string}
      next: {type: string}
