tag: Instances
routes:
  GET /v1/instances:
    id: listInstances
    summary: List instances by name
    parameters: [limit, cursor]
    gives: {200: {page: instances, of: Instance}}
  POST /v1/instances:
    id: createInstance
    summary: Create an instance on a box
    parameters: [key]
    takes:
      type: object
      required: [instance, box]
      properties:
        instance: {type: string, description: The text of its file.}
        file: {type: string, description: What errors call it.}
        box: {$ref: Name}
        app: {$ref: Name}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  GET /v1/instances/{name}:
    id: getInstance
    summary: Show an instance
    gives: {200: Instance}
  PUT /v1/instances/{name}:
    id: updateInstance
    summary: Restart an instance on a new definition
    parameters: [key]
    takes:
      type: object
      required: [instance]
      properties:
        instance: {type: string, description: The text of its file.}
        file: {type: string, description: What errors call it.}
        incarnation: {$ref: Incarnation}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  DELETE /v1/instances/{name}:
    id: deleteInstance
    summary: Delete an instance, keeping a last snapshot for a while
    parameters: [key]
    takes: InstanceChange
    gives: {202: Operation, 200: Rehearsal}
  GET /v1/instances/{name}/snapshots:
    id: listSnapshots
    summary: List an instance's snapshots, newest first
    gives:
      200:
        type: object
        required: [snapshots]
        properties:
          snapshots: {type: array, items: {$ref: Snapshot}}
  POST /v1/instances/{name}/snapshots:
    id: takeSnapshot
    summary: Take a snapshot
    parameters: [key]
    takes: InstanceChange
    gives: {202: Operation, 200: Rehearsal}
  POST /v1/instances/{name}/restores:
    id: restoreSnapshot
    summary: Put an instance back to a snapshot
    parameters: [key]
    takes:
      type: object
      required: [snapshot]
      properties:
        snapshot: {type: string}
        incarnation: {$ref: Incarnation}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  POST /v1/instances/{name}/moves:
    id: moveInstance
    summary: Move an instance to another box, losing no write
    parameters: [key]
    takes:
      type: object
      required: [to]
      properties:
        to: {$ref: Name}
        region: {$ref: Name}
        maxPause: {$ref: Duration}
        incarnation: {$ref: Incarnation}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  POST /v1/instances/{name}/failovers:
    id: failOver
    summary: Start an instance of a fenced box elsewhere, from a snapshot
    parameters: [key]
    takes:
      type: object
      required: [to]
      properties:
        to: {$ref: Name}
        region: {$ref: Name}
        acceptLoss: {$ref: Duration}
        snapshot: {type: string}
        incarnation: {$ref: Incarnation}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  POST /v1/boxes/{box}/drain:
    id: drainBox
    summary: Move every instance off a box
    parameters: [key]
    takes:
      type: object
      properties:
        to: {$ref: Texts}
        concurrency: {type: integer, minimum: 1, maximum: 10}
        maxPause: {$ref: Duration}
        dryRun: {type: boolean}
    gives: {202: Operation, 200: Rehearsal}
  DELETE /v1/boxes/{box}/drain:
    id: undrainBox
    summary: Let a box take instances again, ending a drain in progress
    gives:
      200:
        type: object
        required: [name, draining]
        properties:
          name: {type: string}
          draining: {type: boolean}
  GET /v1/agent/instances/{name}:
    id: confirmInstance
    summary: Tell an agent whether an instance is its own
    gives:
      200:
        type: object
        required: [generation, busy]
        properties:
          copy: {type: string}
          generation: {type: integer}
          busy: {type: boolean}
schemas:
  App:
    properties:
      instances:
        type: array
        items:
          type: object
          required: [name, state, box]
          properties:
            name: {type: string}
            state: {$ref: InstanceState}
            box: {type: string}
  Box:
    properties:
      instances: {$ref: Texts}
  Incarnation:
    type: string
    description: It changes when an instance is deleted and created again.
  InstanceState: {enum: [serving, moving, down, deleted]}
  InstanceChange:
    type: object
    properties:
      incarnation: {$ref: Incarnation}
      dryRun: {type: boolean}
  Instance:
    type: object
    required: [name, app, state, box, region, generation, incarnation, createdAt, spec]
    properties:
      name: {type: string}
      app: {type: string}
      state: {$ref: InstanceState}
      problem: {type: string}
      box: {type: string}
      region: {type: string}
      address: {type: string, description: host:port}
      generation: {type: integer}
      incarnation: {$ref: Incarnation}
      createdAt: {$ref: Time}
      spec: {type: object, description: "Its file, with only the names of its env."}
      operation: {type: string}
      move:
        type: object
        required: [id, to]
        properties:
          id: {type: string}
          incarnation: {$ref: Incarnation}
          to: {type: string}
          region: {type: string}
      latestSnapshot: {$ref: Snapshot}
      nextSnapshotAt: {$ref: Time}
      keptUntil: {$ref: Time}
  Snapshot:
    type: object
    required: [id, takenAt, reason, generation, incarnation, bytes, entries]
    properties:
      id: {type: string}
      takenAt: {$ref: Time}
      reason: {type: string}
      generation: {type: integer}
      incarnation: {$ref: Incarnation}
      bytes: {type: integer}
      entries: {type: integer}
      expiresAt: {$ref: Time}
