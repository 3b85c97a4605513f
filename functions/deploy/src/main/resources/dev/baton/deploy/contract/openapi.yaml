tag: Deploys
routes:
  POST /v1/deploys:
    id: deploy
    summary: Start a blue/green deploy
    parameters: [key]
    takes: DeployRequest
    gives: {202: Operation}
  POST /v1/deploys/plan:
    id: planDeploy
    summary: Say what a deploy would change
    takes: DeployRequest
    gives: {200: DeployPlan}
  POST /v1/apps/{app}/rollbacks:
    id: rollBack
    summary: Go back to an earlier release
    parameters: [key]
    takes: RollbackRequest
    gives: {202: Operation}
  POST /v1/apps/{app}/rollbacks/plan:
    id: planRollback
    summary: Say what a rollback would change
    takes: RollbackRequest
    gives: {200: DeployPlan}
  POST /v1/apps/{app}/observation:
    id: lookAtApp
    summary: Ask for a look at Fly, which plans then use for 30 s
    gives: {202: Look}
  GET /v1/apps/{app}/observation:
    id: getLook
    summary: Give the number of the latest look at Fly
    gives: {200: Look}
  GET /v1/apps/{app}/releases:
    id: listReleases
    summary: List releases, newest first
    parameters: [limit, cursor]
    gives: {200: {page: releases, of: Release}}
  GET /v1/apps/{app}/release:
    id: getRelease
    summary: Show the current release
    gives: {200: Release}
  GET /v1/apps/{app}/changes:
    id: compareReleases
    summary: List what differs between two releases, or what an operation would change
    parameters:
      - {name: to, in: query, description: The current release by default., schema: {type: integer, minimum: 0}}
      - {name: from, in: query, description: The one before that by default., schema: {type: integer, minimum: 0}}
      - {name: operation, in: query, description: A deploy or rollback to compare with the current release., schema: {type: string}}
    gives:
      200:
        type: object
        required: [changes]
        properties:
          from: {type: integer}
          to: {type: integer}
          image: {type: string, description: What the operation asks for.}
          changes: {$ref: Changes}
  GET /v1/apps/{app}/machines:
    id: getMachines
    summary: Give the latest look at an app's machines
    gives: {200: Machines}
  POST /v1/apps/{app}/machines:
    id: lookAtMachines
    summary: Give the latest look, and ask for another if it is over 3 s old
    gives: {202: Machines}
schemas:
  App:
    properties:
      release: {$ref: Release}
      standby: {$ref: Standby}
      kept: {$ref: Texts}
      leftovers: {$ref: Leftovers}
      cleanupAt: {$ref: Time}
  DeployRequest:
    type: object
    description: Give flyToml or machineConfig.
    properties:
      flyToml: {type: string, description: The text of a fly.toml.}
      machineConfig: {type: [object, string], description: "A Machines API config, or its text."}
      fileName: {type: string, description: What errors call the file.}
      localFiles: {$ref: TextsByName, description: The base64 content of each local_path.}
      app: {$ref: Name}
      image: {type: string}
      count: {type: integer}
      counts: {type: object, additionalProperties: {type: integer}}
      regions: {$ref: Texts}
      healthTimeout: {$ref: Duration}
      settle: {$ref: Duration}
      secretsVersion: {type: integer}
      concurrency: {type: integer}
      leave: {$ref: Texts, description: Machines to treat as someone else's.}
      adopt: {type: boolean, description: Replace machines that flyctl manages.}
      keepOld: {$ref: Duration}
      requireApproval: {type: boolean}
      requireSecondPerson: {type: boolean, description: Someone other than the requester must approve.}
      approvalTimeout: {$ref: Duration}
  RollbackRequest:
    type: object
    properties:
      to: {type: integer, description: The number of a release.}
      keepOld: {$ref: Duration}
      healthTimeout: {$ref: Duration}
      settle: {$ref: Duration}
  DeployPlan:
    type: object
    required: [dryRun, app, comparedWith, changes, plan]
    properties:
      dryRun: {const: true}
      app: {type: string}
      comparedWith: {enum: [fly, record, nothing]}
      changes: {$ref: Changes}
      plan: {type: object, description: "The checked request, with each group's machine config."}
      warnings: {$ref: Texts}
      release: {$ref: Release}
      standby: {$ref: Standby}
      kept: {$ref: Texts}
      leftovers: {$ref: Leftovers}
      cleanupAt: {$ref: Time}
  Look:
    type: object
    required: [number]
    properties:
      number: {type: integer, description: It rises with each look.}
  Release:
    type: object
    required: [number, operation, committedAt, machines]
    properties:
      number: {type: integer}
      operation: {type: string}
      generation: {type: string}
      image: {type: string}
      digest: {type: string}
      committedAt: {$ref: Time}
      settle: {type: string, format: duration}
      machines:
        type: array
        items:
          type: object
          required: [id, name, group, region]
          properties:
            id: {type: string}
            name: {type: string}
            group: {type: string}
            region: {type: string}
      requestedBy: {type: string}
      current: {type: boolean}
      rollbackOf: {type: integer}
      standbyUntil: {$ref: Time}
  Standby:
    type: object
    required: [release, machines, until]
    properties:
      release: {type: integer}
      machines: {$ref: Texts}
      until: {$ref: Time}
  Leftovers:
    type: array
    description: Machines that are still to be removed.
    items:
      type: object
      required: [id]
      properties:
        id: {type: string}
        drain: {type: boolean}
        problem: {type: string}
  Changes:
    type: array
    description: The values of variables, files and headers are hidden.
    items:
      type: object
      required: [path]
      properties:
        group: {type: string}
        path: {type: string}
        from: {}
        to: {}
  Machines:
    type: object
    required: [app]
    properties:
      app: {type: string}
      observation: {$ref: Observation}
