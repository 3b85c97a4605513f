tag: Apps
routes:
  GET /v1/apps:
    id: listApps
    summary: List apps by name
    parameters:
      - limit
      - cursor
      - {name: brief, in: query, description: "Leaves out instances, runs and capacity, which are dear to read.", schema: {type: boolean}}
    gives: {200: {page: apps, of: App}}
  GET /v1/apps/{app}:
    id: getApp
    summary: Show an app
    gives: {200: App}
  GET /v1/apps/{app}/freeze:
    id: getFreeze
    summary: Say whether an app is frozen
    gives: {200: App}
  PUT /v1/apps/{app}/freeze:
    id: freeze
    summary: Freeze an app
    parameters: [match]
    takes: FreezeRequest
    gives: {200: App}
  DELETE /v1/apps/{app}/freeze:
    id: unfreeze
    summary: Lift a freeze
    parameters: [match]
    gives: {200: App}
  GET /v1/apps/*/freeze:
    id: getGlobalFreeze
    summary: Say whether every app is frozen
    gives: {200: App}
  PUT /v1/apps/*/freeze:
    id: freezeAll
    summary: Freeze every app
    parameters: [match]
    takes: FreezeRequest
    gives: {200: App}
  DELETE /v1/apps/*/freeze:
    id: unfreezeAll
    summary: Lift the freeze of every app
    parameters: [match]
    gives: {200: App}
  PUT /v1/apps/{app}/secrets/{name}:
    id: setSecret
    summary: Store a secret for an app's workloads
    takes:
      type: object
      required: [value]
      properties:
        value: {type: string, minLength: 1, maxLength: 4096, writeOnly: true}
    gives:
      200:
        type: object
        required: [app, name]
        properties:
          app: {type: string}
          name: {type: string}
schemas:
  App:
    type: object
    required: [app, state, operations]
    properties:
      app: {type: string}
      state: {enum: [open, frozen]}
      freeze: {$ref: Decree, description: "Its own, or else that of every app."}
      globalFreeze: {$ref: Decree}
      operations: {type: array, description: Those in progress., items: {$ref: Operation}}
  FreezeRequest:
    type: object
    required: [reason]
    properties:
      reason: {$ref: Reason}
      until: {type: string, description: A time or a duration.}
  Decree:
    type: object
    required: [reason, by, at]
    properties:
      reason: {type: string}
      by: {type: string}
      at: {$ref: Time}
      until: {$ref: Time}
