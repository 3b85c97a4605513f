tag: Boxes
routes:
  POST /v1/boxes:
    id: addBox
    summary: Invite a box, with a join token that is good once
    takes:
      type: object
      required: [name, region]
      properties:
        name: {$ref: Name}
        region: {$ref: Name}
    gives:
      201:
        type: object
        required: [name, region, joinToken, expiresAt]
        properties:
          name: {type: string}
          region: {type: string}
          joinToken: {type: string}
          expiresAt: {$ref: Time}
  GET /v1/boxes:
    id: listBoxes
    summary: List boxes by name, without their operations, instances and bundles
    parameters: [limit, cursor]
    gives: {200: {page: boxes, of: Box}}
  GET /v1/boxes/{box}:
    id: getBox
    summary: Show a box
    gives: {200: Box}
  DELETE /v1/boxes/{box}:
    id: removeBox
    summary: Remove a box that is empty or fenced
    gives: {200: Box}
  POST /v1/boxes/{box}/fence:
    id: fenceBox
    summary: Give your word that a box is off for good
    takes:
      type: object
      required: [reason]
      properties:
        reason: {$ref: Reason}
    gives: {200: Box}
schemas:
  Box:
    type: object
    required: [name, state, silent, draining]
    properties:
      name: {type: string}
      region: {type: string}
      state: {enum: [invited, active, fenced, removed, untrusted]}
      enrollment: {type: string}
      joinedAt: {$ref: Time}
      lastSeen: {$ref: Time, description: It may be 30 s behind.}
      silent: {type: boolean}
      draining: {type: boolean}
      agent:
        type: object
        required: [version, interval, router]
        properties:
          version: {type: string}
          interval: {$ref: Duration}
          advertise: {type: string}
          router: {type: boolean}
      troubles: {$ref: Texts}
      fence: {$ref: Decree}
      operations: {$ref: Texts}
