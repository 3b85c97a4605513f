AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Baton, a serverless control plane. Run `baton init` after the first deploy.

# Each has a default, and none is NoEcho: for those `sam deploy --guided` takes no empty answer.
Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    Description: An address to subscribe to the alarms. SNS asks it to confirm.
    AllowedPattern: '([^@\s]+@[^@\s]+\.[^@\s]+)?'
    ConstraintDescription: must be one e-mail address, or empty
  AlarmTopicArn:
    Type: String
    Default: ""
    Description: An SNS topic for the alarms. Empty makes one.
    AllowedPattern: "(arn:[a-z-]+:sns:[a-z0-9-]+:[0-9]{12}:[A-Za-z0-9_-]+)?"
    ConstraintDescription: must be the ARN of a topic, or empty
  AdminTokenSha256:
    Type: String
    Default: ""
    Description: >-
      The SHA-256, in hexadecimal, of an admin token of your own making. Leave it empty, and
      `baton init` makes one.
    AllowedPattern: "([0-9a-fA-F]{64})?"
    ConstraintDescription: must be 64 hexadecimal digits, or empty
  SecretsPrefix:
    Type: String
    Default: /baton/
    Description: Where Baton's secrets are in Parameter Store. Each stack in a region needs its own.
    AllowedPattern: "/([A-Za-z0-9_.-]+/)+"
    ConstraintDescription: must be a path that starts and ends with a slash, such as /baton/
  RunnerImage:
    Type: String
    Default: ""
    Description: >-
      The image made from tools/runner/Dockerfile, in ECR. Setting it switches the Terraform runner
      on. Without it no run can be checked or destroyed.
    AllowedPattern: "[A-Za-z0-9_./:@-]*"
    ConstraintDescription: must be the name of an image, or empty
  RunnerRoleArns:
    Type: CommaDelimitedList
    Default: ""
    Description: The roles that a runner may assume, with commas between. It has no other rights.
    AllowedPattern: "(arn:[a-z-]+:iam::[0-9]{12}:role/[A-Za-z0-9_+=.@/-]+)?"
    ConstraintDescription: must be ARNs of roles, with no wildcard
  OrphanRegions:
    Type: String
    Default: ""
    Description: Where a reap looks for orphans, with commas between. Empty means this region.
    AllowedPattern: "([a-z]{2,8}(-[a-z]{1,16}){1,3}-[0-9]{1,2}(, ?|$)){0,64}"
    ConstraintDescription: must be regions, such as eu-west-1,us-east-1
  NotifyAllowedNetworks:
    Type: String
    Default: ""
    Description: Private ranges that webhooks may reach all the same, with commas between.
    AllowedPattern: "([0-9A-Fa-f:.]+/[0-9]{1,3}(, ?|$))*"
    MaxLength: 200
    ConstraintDescription: must be ranges, such as 10.1.0.0/16,fd00::/8, in at most 200 characters
  RetentionDays:
    Type: Number
    Default: 90
    MinValue: 1
    MaxValue: 3650
    Description: How long finished operations, their timelines and old states are kept.
  LogRetentionDays:
    Type: Number
    Default: 90
    AllowedValues: [1, 3, 5, 7, 14, 30, 60, 90, 120, 150, 180, 365, 400, 545, 731, 1827, 3653]
    Description: How long the functions' logs and the API's access log are kept.
  ApiRequestsPerSecond:
    Type: Number
    Default: 500
    MinValue: 100
    Description: >-
      Above this the API answers 429. A box asks once in 15 s when idle, 5 times a second during an
      operation, and 50 times a second while a move has its service paused.
  ExistingTableName:
    Type: String
    Default: ""
    Description: The name of a table that a point-in-time restore made, to use in place of the stack's own.
    AllowedPattern: "([A-Za-z0-9_.-]{3,255})?"
    ConstraintDescription: must be the name of a table, or empty

Conditions:
  HasRunner: !Not [!Equals [!Ref RunnerImage, ""]]
  HasRunnerRoles: !Not [!Equals [!Join ["", !Ref RunnerRoleArns], ""]]
  HasOrphanRegions: !Not [!Equals [!Ref OrphanRegions, ""]]
  MakesAlarmTopic: !Equals [!Ref AlarmTopicArn, ""]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  IsRestored: !Not [!Equals [!Ref ExistingTableName, ""]]

Globals:
  Function:
    Runtime: java21
    Architectures: [arm64]
    MemorySize: 512
    # Only a published version has a snapshot, so every trigger invokes this alias.
    AutoPublishAlias: live
    SnapStart:
      ApplyOn: PublishedVersions
    # Timing.FUNCTION_TIMEOUT: a function must die before its worker lease of 35 s expires.
    Timeout: 30
    # Each step sends the next one's message. Lambda would cut that chain at about 16 hops.
    RecursiveLoop: Allow
    LoggingConfig:
      # The functions write JSON themselves. This passes each line on unchanged, as metrics need.
      LogFormat: Text
    Environment:
      Variables:
        BATON_SETTINGS: !Ref Settings
        BATON_METRICS_NAMESPACE: !Sub Baton/${AWS::StackName}
        BATON_TABLE: !If [IsRestored, !Ref ExistingTableName, !Ref Table]
        BATON_QUEUE_DEPLOY: !Ref DeployQueue
        BATON_QUEUE_BUNDLE: !Ref BundleQueue
        BATON_QUEUE_MOVE: !Ref MoveQueue
        BATON_QUEUE_TERRAFORM: !Ref TerraformQueue
        BATON_QUEUE_CAPACITY: !Ref CapacityQueue
        JAVA_TOOL_OPTIONS: -XX:TieredStopAtLevel=1

Resources:
  # SAM publishes no version when only a parameter changes, so the aliases would keep the old value.
  # This policy is attached to nothing. It is here because it gets a new ARN whenever its description
  # changes; each function holds that ARN in a variable and in its version's description, and so is
  # published again. List here each parameter that a function's variables are made from.
  Settings:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: !Sub >-
        Marks the settings of Baton: ${AdminTokenSha256} ${SecretsPrefix} ${OrphanRegions}
        ${NotifyAllowedNetworks} ${RetentionDays} ${ExistingTableName}
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - { Effect: Deny, Action: ["*"], Resource: "*" }

  Table:
    Type: AWS::DynamoDB::Table
    # It is the only record of what Baton owns, so it outlives the stack.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - { AttributeName: pk, AttributeType: S }
        - { AttributeName: sk, AttributeType: S }
        - { AttributeName: dueShard, AttributeType: "N" }
        - { AttributeName: dueAt, AttributeType: "N" }
      KeySchema:
        - { AttributeName: pk, KeyType: HASH }
        - { AttributeName: sk, KeyType: RANGE }
      GlobalSecondaryIndexes:
        - IndexName: due
          KeySchema:
            - { AttributeName: dueShard, KeyType: HASH }
            - { AttributeName: dueAt, KeyType: RANGE }
          Projection:
            ProjectionType: KEYS_ONLY
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true
      SSESpecification:
        SSEEnabled: true

  DeployQueue:
    Type: AWS::SQS::Queue
    Properties:
      # A dead worker's message returns just after its lease has expired. The usual advice, six
      # function timeouts, would only slow recovery: messages are hints, and copies do no harm.
      VisibilityTimeout: 40
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt DeployDeadLetters.Arn
        maxReceiveCount: 5

  DeployDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days
      SqsManagedSseEnabled: true

  BundleQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 40
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt BundleDeadLetters.Arn
        maxReceiveCount: 5

  BundleDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days
      SqsManagedSseEnabled: true

  MoveQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 40
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt MoveDeadLetters.Arn
        maxReceiveCount: 5

  MoveDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days
      SqsManagedSseEnabled: true

  TerraformQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 40
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt TerraformDeadLetters.Arn
        maxReceiveCount: 5

  TerraformDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days
      SqsManagedSseEnabled: true

  CapacityQueue:
    Type: AWS::SQS::Queue
    Properties:
      VisibilityTimeout: 40
      SqsManagedSseEnabled: true
      RedrivePolicy:
        deadLetterTargetArn: !GetAtt CapacityDeadLetters.Arn
        maxReceiveCount: 5

  CapacityDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days
      SqsManagedSseEnabled: true

  # Instances' snapshots and their data on its way between boxes, below instances/; runs' states and
  # modules, below runs/. Baton deletes what nothing needs.
  Bucket:
    Type: AWS::S3::Bucket
    # After a box has died it holds the only copy, so it outlives the stack.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: { SSEAlgorithm: AES256 }
      OwnershipControls:
        Rules:
          - ObjectOwnership: BucketOwnerEnforced
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true

  BucketPolicy:
    Type: AWS::S3::BucketPolicy
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Bucket: !Ref Bucket
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: ["s3:*"]
            Resource: [!GetAtt Bucket.Arn, !Sub "${Bucket.Arn}/*"]
            Condition:
              Bool: { "aws:SecureTransport": "false" }

  # Every verb and path goes to the function, which checks each request's token itself. The route is
  # written here and not as the function's event, of which `sam deploy --guided` asks whether it may
  # do without an authorizer, and stops at the default answer.
  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      # Any other stage would become part of each request's path.
      StageName: $default
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref ApiRequestsPerSecond
        ThrottlingBurstLimit: !Ref ApiRequestsPerSecond
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # No header, query or body, and so no token.
        Format: >-
          {"timestamp":$context.requestTimeEpoch,"gatewayRequestId":"$context.requestId",
          "requestId":"$context.awsEndpointRequestId","ip":"$context.identity.sourceIp",
          "method":"$context.httpMethod","path":"$context.path","status":"$context.status",
          "millis":"$context.responseLatency","error":"$context.integrationErrorMessage"}
      DefinitionBody:
        openapi: 3.0.1
        info:
          title: !Ref AWS::StackName
          version: "1.0"
        paths:
          $default:
            x-amazon-apigateway-any-method:
              isDefaultRoute: true
              responses: {}
              x-amazon-apigateway-integration:
                type: aws_proxy
                httpMethod: POST
                payloadFormatVersion: "2.0"
                uri: !Sub
                  - arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${Alias}/invocations
                  - Alias: !Ref ApiFunction.Alias

  HttpApiPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref ApiFunction.Alias
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${HttpApi}/*/*

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      # Any other prefix takes room in the account's one policy for log delivery, which is small.
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}/api
      RetentionInDays: !Ref LogRetentionDays

  ApiFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/api/target/baton-api-lambda.zip
      Handler: dev.baton.api.ApiHandler
      Role: !GetAtt ApiRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref ApiLogs
      Environment:
        Variables:
          BATON_ADMIN_TOKEN_SHA256: !Ref AdminTokenSha256
          BATON_BUCKET: !Ref Bucket
          BATON_NOTIFY_ALLOW: !Ref NotifyAllowedNetworks
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix

  # Roles are spelt out, since SAM's may write any log, and a worker's may read any queue.
  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: api
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ApiLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:Query, dynamodb:Scan]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}/index/due
                  - !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:GetQueueAttributes]
                Resource:
                  - !GetAtt DeployQueue.Arn
                  - !GetAtt BundleQueue.Arn
                  - !GetAtt MoveQueue.Arn
                  - !GetAtt TerraformQueue.Arn
                  - !GetAtt CapacityQueue.Arn
              - Effect: Allow
                Action: [sqs:GetQueueAttributes]
                Resource:
                  - !GetAtt DeployDeadLetters.Arn
                  - !GetAtt BundleDeadLetters.Arn
                  - !GetAtt MoveDeadLetters.Arn
                  - !GetAtt TerraformDeadLetters.Arn
                  - !GetAtt CapacityDeadLetters.Arn
              - Effect: Allow
                Action: [ssm:GetParameter, ssm:PutParameter, ssm:DeleteParameter]
                Resource:
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}apps/*
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}roster/*
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}notify/*
              # For an export. Never the prefix itself: a listing returns all that is below its path.
              - Effect: Allow
                Action: [ssm:GetParametersByPath]
                Resource:
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}apps
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}roster
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}notify
              # It can set a provider's credential, and never read one.
              - Effect: Allow
                Action: [ssm:PutParameter]
                Resource:
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}fly/token
                  - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}google/credentials
              # For Terraform's backend, exports and imports. The URLs that it signs act with its rights.
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource:
                  - !Sub ${Bucket.Arn}/instances/*
                  - !Sub ${Bucket.Arn}/witnesses/*
                  - !Sub ${Bucket.Arn}/runs/*
              # Without it, S3 answers 403 for a missing blob, which an agent takes for an expired URL.
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: !GetAtt Bucket.Arn

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  DeployFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/deploy/target/baton-deploy-lambda.zip
      Handler: dev.baton.deploy.DeployHandler
      Role: !GetAtt DeployRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref DeployLogs
      Environment:
        Variables:
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt DeployQueue.Arn
            # One step may use most of the timeout.
            BatchSize: 1
            # Any window can hold a quiet queue's message for 20 s.
            MaximumBatchingWindowInSeconds: 0
            FunctionResponseTypes: [ReportBatchItemFailures]

  DeployRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: deploy
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt DeployLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt DeployQueue.Arn
              - Effect: Allow
                Action: [ssm:GetParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}fly/token

  DeployLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  BundleFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/bundle/target/baton-bundle-lambda.zip
      Handler: dev.baton.bundle.BundleHandler
      Role: !GetAtt BundleRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref BundleLogs
      Environment:
        Variables:
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt BundleQueue.Arn
            BatchSize: 1
            MaximumBatchingWindowInSeconds: 0
            FunctionResponseTypes: [ReportBatchItemFailures]

  BundleRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: bundle
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt BundleLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt BundleQueue.Arn
              - Effect: Allow
                Action: [ssm:GetParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}roster/public-key

  BundleLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  MoveFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/move/target/baton-move-lambda.zip
      Handler: dev.baton.move.MoveHandler
      Role: !GetAtt MoveRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref MoveLogs
      Environment:
        Variables:
          BATON_BUCKET: !Ref Bucket
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt MoveQueue.Arn
            BatchSize: 1
            MaximumBatchingWindowInSeconds: 0
            FunctionResponseTypes: [ReportBatchItemFailures]

  MoveRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: move
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt MoveLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt MoveQueue.Arn
              - Effect: Allow
                Action: [ssm:GetParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}roster/public-key
              - Effect: Allow
                Action: [s3:GetObject, s3:DeleteObject]
                Resource: !Sub ${Bucket.Arn}/instances/*
              - Effect: Allow
                Action: [s3:GetObject, s3:PutObject, s3:DeleteObject]
                Resource: !Sub ${Bucket.Arn}/witnesses/*
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: !GetAtt Bucket.Arn

  MoveLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  TerraformFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/terraform/target/baton-terraform-lambda.zip
      Handler: dev.baton.terraform.TerraformHandler
      Role: !GetAtt TerraformRole.Arn
      AutoPublishAliasAllProperties: true
      # A new image makes a new task definition, and the old one can no longer be run.
      VersionDescription: !If
        - HasRunner
        - !Sub ["${Settings} ${Task}", Task: !Select [1, !Split [/, !Ref RunnerTask]]]
        - !Ref Settings
      LoggingConfig:
        LogGroup: !Ref TerraformLogs
      Environment:
        Variables:
          BATON_BUCKET: !Ref Bucket
          BATON_RETENTION: !Sub ${RetentionDays}d
          BATON_ORPHAN_REGIONS: !If [HasOrphanRegions, !Ref OrphanRegions, !Ref AWS::Region]
          BATON_RUNNER_CLUSTER: !If [HasRunner, !GetAtt RunnerCluster.Arn, ""]
          BATON_RUNNER_TASK: !If [HasRunner, !Ref RunnerTask, ""]
          BATON_RUNNER_SUBNETS: !If [HasRunner, !Sub "${RunnerSubnetA},${RunnerSubnetB}", ""]
          BATON_RUNNER_SECURITY_GROUP: !If [HasRunner, !Ref RunnerSecurityGroup, ""]
          BATON_RUNNER_TOKENS: !If [HasRunner, !GetAtt RunnerTokens.Arn, ""]
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt TerraformQueue.Arn
            BatchSize: 1
            MaximumBatchingWindowInSeconds: 0
            FunctionResponseTypes: [ReportBatchItemFailures]

  TerraformRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: terraform
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt TerraformLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:DeleteItem]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}/index/due
                  - !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt TerraformQueue.Arn
              - Effect: Allow
                Action: [s3:GetObject, s3:DeleteObject]
                Resource: !Sub ${Bucket.Arn}/runs/*
              - Effect: Allow
                Action: [s3:ListBucket]
                Resource: !GetAtt Bucket.Arn
              # It takes no resource, and reads only ARNs and tags.
              - Effect: Allow
                Action: [tag:GetResources]
                Resource: "*"
        - !If
          - HasRunner
          - PolicyName: launch
            PolicyDocument:
              Version: "2012-10-17"
              Statement:
                - Effect: Allow
                  Action: [ecs:RunTask]
                  Resource: !Ref RunnerTask
                  Condition:
                    ArnEquals: { "ecs:cluster": !GetAtt RunnerCluster.Arn }
                - Effect: Allow
                  Action: [ecs:ListTasks]
                  Resource: "*"
                  Condition:
                    ArnEquals: { "ecs:cluster": !GetAtt RunnerCluster.Arn }
                - Effect: Allow
                  Action: [ecs:DescribeTasks, ecs:StopTask]
                  Resource: !Sub arn:${AWS::Partition}:ecs:${AWS::Region}:${AWS::AccountId}:task/${RunnerCluster}/*
                - Effect: Allow
                  Action: [iam:PassRole]
                  Resource: [!GetAtt RunnerTaskRole.Arn, !GetAtt RunnerExecutionRole.Arn]
                  Condition:
                    StringEquals: { "iam:PassedToService": ecs-tasks.amazonaws.com }
                - Effect: Allow
                  Action: [s3:PutObject]
                  Resource: !Sub ${RunnerTokens.Arn}/*
          - !Ref AWS::NoValue

  TerraformLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  CapacityFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/capacity/target/baton-capacity-lambda.zip
      Handler: dev.baton.capacity.CapacityHandler
      Role: !GetAtt CapacityRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref CapacityLogs
      Environment:
        Variables:
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix
      Events:
        Hints:
          Type: SQS
          Properties:
            Queue: !GetAtt CapacityQueue.Arn
            BatchSize: 1
            MaximumBatchingWindowInSeconds: 0
            FunctionResponseTypes: [ReportBatchItemFailures]

  CapacityRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: capacity
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt CapacityLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [sqs:SendMessage, sqs:ReceiveMessage, sqs:DeleteMessage, sqs:GetQueueAttributes]
                Resource: !GetAtt CapacityQueue.Arn
              - Effect: Allow
                Action: [ssm:GetParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}google/credentials

  CapacityLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  ReaperFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/reaper/target/baton-reaper-lambda.zip
      Handler: dev.baton.reaper.ReaperHandler
      Role: !GetAtt ReaperRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref ReaperLogs
      Environment:
        Variables:
          BATON_RETENTION: !Sub ${RetentionDays}d
      Events:
        Sweep:
          Type: ScheduleV2
          Properties:
            # SAM's own name for it would be the same in every stack.
            Name: !Sub ["baton-sweep-${Id}", Id: !Select [2, !Split [/, !Ref AWS::StackId]]]
            ScheduleExpression: rate(1 minute)
            Input: '{"source": "baton.sweep"}'
            # The next sweep is the retry.
            RetryPolicy:
              MaximumRetryAttempts: 0

  ReaperRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: reaper
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt ReaperLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}/index/due
                  - !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: [sqs:SendMessage]
                Resource:
                  - !GetAtt DeployQueue.Arn
                  - !GetAtt BundleQueue.Arn
                  - !GetAtt MoveQueue.Arn
                  - !GetAtt TerraformQueue.Arn
                  - !GetAtt CapacityQueue.Arn

  ReaperLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  NotifyFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/notify/target/baton-notify-lambda.zip
      Handler: dev.baton.notify.NotifyHandler
      Role: !GetAtt NotifyRole.Arn
      AutoPublishAliasAllProperties: true
      VersionDescription: !Ref Settings
      LoggingConfig:
        LogGroup: !Ref NotifyLogs
      Environment:
        Variables:
          BATON_NOTIFY_ALLOW: !Ref NotifyAllowedNetworks
          BATON_SECRETS_PREFIX: !Ref SecretsPrefix
      Events:
        Watch:
          Type: ScheduleV2
          Properties:
            Name: !Sub ["baton-watch-${Id}", Id: !Select [2, !Split [/, !Ref AWS::StackId]]]
            ScheduleExpression: rate(1 minute)
            Input: '{}'
            # The next pass is the retry.
            RetryPolicy:
              MaximumRetryAttempts: 0

  NotifyRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: lambda.amazonaws.com }
      Policies:
        - PolicyName: notify
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [logs:CreateLogStream, logs:PutLogEvents]
                Resource: !GetAtt NotifyLogs.Arn
              - Effect: Allow
                Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}
                  - !GetAtt Table.Arn
              - Effect: Allow
                Action: [dynamodb:Query]
                Resource: !If
                  - IsRestored
                  - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingTableName}/index/due
                  - !Sub ${Table.Arn}/index/due
              - Effect: Allow
                Action: [ssm:GetParameter, ssm:DeleteParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}notify/*
              - Effect: Allow
                Action: [ssm:GetParameter]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter${SecretsPrefix}roster/public-key

  NotifyLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # Not encrypted: CloudWatch cannot publish under SNS's default key, and an alarm holds no secret.
  AlarmTopic:
    Type: AWS::SNS::Topic
    Condition: MakesAlarmTopic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]
      Protocol: email
      Endpoint: !Ref AlarmEmail

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A message failed five times. `baton doctor` names the queue.
      Metrics:
        - { Id: total, Label: Dead letters, Expression: SUM(METRICS()) }
        - Id: deploy
          ReturnData: false
          MetricStat:
            Period: 300
            Stat: Maximum
            Metric:
              Namespace: AWS/SQS
              MetricName: ApproximateNumberOfMessagesVisible
              Dimensions: [{ Name: QueueName, Value: !GetAtt DeployDeadLetters.QueueName }]
        - Id: bundle
          ReturnData: false
          MetricStat:
            Period: 300
            Stat: Maximum
            Metric:
              Namespace: AWS/SQS
              MetricName: ApproximateNumberOfMessagesVisible
              Dimensions: [{ Name: QueueName, Value: !GetAtt BundleDeadLetters.QueueName }]
        - Id: move
          ReturnData: false
          MetricStat:
            Period: 300
            Stat: Maximum
            Metric:
              Namespace: AWS/SQS
              MetricName: ApproximateNumberOfMessagesVisible
              Dimensions: [{ Name: QueueName, Value: !GetAtt MoveDeadLetters.QueueName }]
        - Id: terraform
          ReturnData: false
          MetricStat:
            Period: 300
            Stat: Maximum
            Metric:
              Namespace: AWS/SQS
              MetricName: ApproximateNumberOfMessagesVisible
              Dimensions: [{ Name: QueueName, Value: !GetAtt TerraformDeadLetters.QueueName }]
        - Id: capacity
          ReturnData: false
          MetricStat:
            Period: 300
            Stat: Maximum
            Metric:
              Namespace: AWS/SQS
              MetricName: ApproximateNumberOfMessagesVisible
              Dimensions: [{ Name: QueueName, Value: !GetAtt CapacityDeadLetters.QueueName }]
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      # SQS reports nothing of a queue that has long been empty.
      TreatMissingData: notBreaching
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]
      OKActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  ReaperSilentAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The reaper has not swept for 10 minutes, so nothing expires or recovers. See `baton doctor`.
      Namespace: !Sub Baton/${AWS::StackName}
      MetricName: Sweeps
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]
      OKActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  OperationsOverdueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An operation's next step is 10 minutes late. See `baton status`.
      Namespace: !Sub Baton/${AWS::StackName}
      MetricName: OperationsOverdue
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: missing
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]
      OKActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  OperationsWaitingAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An operation has waited 15 minutes for a person. See `baton status`.
      Namespace: !Sub Baton/${AWS::StackName}
      MetricName: OperationsWaiting
      Statistic: Minimum
      Period: 300
      EvaluationPeriods: 3
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: missing
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]
      OKActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  GaugesSilentAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: Nothing has counted waiting or overdue operations for 10 minutes, nor sent webhooks.
      Namespace: !Sub Baton/${AWS::StackName}
      MetricName: OperationsWaiting
      Statistic: SampleCount
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      TreatMissingData: breaching
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]
      OKActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  DestroyFailures:
    Type: AWS::Logs::MetricFilter
    Properties:
      LogGroupName: !Ref TerraformLogs
      FilterPattern: '{ $.level = "ERROR" && $.message = "destroy failed:*" }'
      # With no default value, the metric is billed only for an hour that has a failure.
      MetricTransformations:
        - MetricNamespace: !Sub Baton/${AWS::StackName}
          MetricName: DestroyFailures
          MetricValue: "1"

  # It clears whether or not the run is gone, so its clearing is not announced.
  DestroyFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A Terraform run was not destroyed, and may still bill. See `baton run list`.
      Namespace: !Sub Baton/${AWS::StackName}
      MetricName: DestroyFailures
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]]

  # The runner. None of it bills between jobs, but for the storage of its logs.
  RunnerCluster:
    Type: AWS::ECS::Cluster
    Condition: HasRunner
    # A task that starts before its subnet has a way out cannot fetch its image.
    DependsOn: [RunnerRoute, RunnerSubnetARoutes, RunnerSubnetBRoutes]
    Properties:
      ClusterSettings:
        - { Name: containerInsights, Value: disabled }

  RunnerTask:
    Type: AWS::ECS::TaskDefinition
    Condition: HasRunner
    Properties:
      RequiresCompatibilities: [FARGATE]
      NetworkMode: awsvpc
      RuntimePlatform: { OperatingSystemFamily: LINUX, CpuArchitecture: X86_64 }
      Cpu: "1024"
      Memory: "4096"
      EphemeralStorage: { SizeInGiB: 30 }
      ExecutionRoleArn: !GetAtt RunnerExecutionRole.Arn
      TaskRoleArn: !GetAtt RunnerTaskRole.Arn
      ContainerDefinitions:
        - Name: runner
          Image: !Ref RunnerImage
          Essential: true
          # Fargate's longest: the time that Terraform has to save its state after SIGTERM.
          StopTimeout: 120
          # Passes signals on, and reaps what providers and provisioners leave behind.
          LinuxParameters:
            InitProcessEnabled: true
          Environment:
            - Name: BATON_URL
              Value: !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          LogConfiguration:
            LogDriver: awslogs
            Options:
              awslogs-group: !Ref RunnerLogs
              awslogs-region: !Ref AWS::Region
              awslogs-stream-prefix: job

  RunnerLogs:
    Type: AWS::Logs::LogGroup
    Condition: HasRunner
    Properties:
      RetentionInDays: 30

  # Each job's token, as an environment file. In the RunTask request, anyone who may describe tasks
  # could read it.
  RunnerTokens:
    Type: AWS::S3::Bucket
    Condition: HasRunner
    # CloudFormation cannot delete a bucket that holds anything. This one empties itself.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: { SSEAlgorithm: AES256 }
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - { Status: Enabled, ExpirationInDays: 1 }

  # Not even a role that may read the whole account gets a token.
  RunnerTokensPolicy:
    Type: AWS::S3::BucketPolicy
    Condition: HasRunner
    Properties:
      Bucket: !Ref RunnerTokens
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Deny
            Principal: "*"
            Action: [s3:GetObject, s3:GetObjectVersion]
            Resource: !Sub ${RunnerTokens.Arn}/*
            Condition:
              ArnNotEquals: { "aws:PrincipalArn": !GetAtt RunnerExecutionRole.Arn }
          - Effect: Deny
            Principal: "*"
            Action: ["s3:*"]
            Resource: [!GetAtt RunnerTokens.Arn, !Sub "${RunnerTokens.Arn}/*"]
            Condition:
              Bool: { "aws:SecureTransport": "false" }

  # What Fargate uses to start the container, which never sees these credentials.
  RunnerExecutionRole:
    Type: AWS::IAM::Role
    Condition: HasRunner
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: ecs-tasks.amazonaws.com }
            Condition:
              StringEquals: { "aws:SourceAccount": !Ref AWS::AccountId }
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/service-role/AmazonECSTaskExecutionRolePolicy
      Policies:
        - PolicyName: token
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [s3:GetObject]
                Resource: !Sub ${RunnerTokens.Arn}/*
              - Effect: Allow
                Action: [s3:GetBucketLocation]
                Resource: !GetAtt RunnerTokens.Arn

  # Any module can use these credentials. The denials outrank whatever another policy grants it.
  RunnerTaskRole:
    Type: AWS::IAM::Role
    Condition: HasRunner
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [sts:AssumeRole]
            Principal: { Service: ecs-tasks.amazonaws.com }
            Condition:
              StringEquals: { "aws:SourceAccount": !Ref AWS::AccountId }
      Policies:
        - PolicyName: assume
          PolicyDocument:
            Version: "2012-10-17"
            Statement: !If
              - HasRunnerRoles
              - - { Effect: Allow, Action: ["sts:AssumeRole"], Resource: !Ref RunnerRoleArns }
                - { Effect: Deny, Action: ["sts:AssumeRole"], NotResource: !Ref RunnerRoleArns }
                - { Effect: Deny, NotAction: ["sts:AssumeRole"], Resource: "*" }
              - - { Effect: Deny, Action: ["*"], Resource: "*" }

  # Public subnets, because a NAT gateway bills by the hour. A task's address ends with the task.
  RunnerVpc:
    Type: AWS::EC2::VPC
    Condition: HasRunner
    Properties:
      CidrBlock: 10.213.0.0/16
      EnableDnsSupport: true

  RunnerSubnetA:
    Type: AWS::EC2::Subnet
    Condition: HasRunner
    Properties:
      VpcId: !Ref RunnerVpc
      CidrBlock: 10.213.0.0/20
      AvailabilityZone: !Select [0, !GetAZs ""]

  RunnerSubnetARoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Condition: HasRunner
    Properties:
      SubnetId: !Ref RunnerSubnetA
      RouteTableId: !Ref RunnerRouteTable

  RunnerSubnetB:
    Type: AWS::EC2::Subnet
    Condition: HasRunner
    Properties:
      VpcId: !Ref RunnerVpc
      CidrBlock: 10.213.16.0/20
      AvailabilityZone: !Select [1, !GetAZs ""]

  RunnerSubnetBRoutes:
    Type: AWS::EC2::SubnetRouteTableAssociation
    Condition: HasRunner
    Properties:
      SubnetId: !Ref RunnerSubnetB
      RouteTableId: !Ref RunnerRouteTable

  RunnerGateway:
    Type: AWS::EC2::InternetGateway
    Condition: HasRunner

  RunnerGatewayAttachment:
    Type: AWS::EC2::VPCGatewayAttachment
    Condition: HasRunner
    Properties:
      VpcId: !Ref RunnerVpc
      InternetGatewayId: !Ref RunnerGateway

  RunnerRouteTable:
    Type: AWS::EC2::RouteTable
    Condition: HasRunner
    Properties:
      VpcId: !Ref RunnerVpc

  RunnerRoute:
    Type: AWS::EC2::Route
    Condition: HasRunner
    DependsOn: RunnerGatewayAttachment
    Properties:
      RouteTableId: !Ref RunnerRouteTable
      DestinationCidrBlock: 0.0.0.0/0
      GatewayId: !Ref RunnerGateway

  RunnerSecurityGroup:
    Type: AWS::EC2::SecurityGroup
    Condition: HasRunner
    Properties:
      GroupDescription: Baton runners. Nothing comes in.
      VpcId: !Ref RunnerVpc
      # A provider may speak to any port.
      SecurityGroupEgress:
        - { IpProtocol: "-1", CidrIp: 0.0.0.0/0 }

Outputs:
  ApiUrl:
    Description: The value for BATON_URL.
    Value: !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  TableName:
    Description: The table in use, in which `baton init` makes the admin token.
    Value: !If [IsRestored, !Ref ExistingTableName, !Ref Table]
  BucketName:
    Description: The bucket of snapshots and states, which outlives the stack.
    Value: !Ref Bucket
  AlarmTopicArn:
    Description: The topic that the alarms tell. Subscribe to it.
    Value: !If [MakesAlarmTopic, !Ref AlarmTopic, !Ref AlarmTopicArn]
  CapacityRoleArn:
    Description: The role that a workload identity pool at Google must admit.
    Value: !GetAtt CapacityRole.Arn
  RunnerTaskRoleArn:
    Condition: HasRunner
    Description: The principal that each of RunnerRoleArns must trust.
    Value: !GetAtt RunnerTaskRole.Arn
