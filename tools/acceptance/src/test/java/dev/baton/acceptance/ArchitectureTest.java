package dev.baton.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Who may know whom. */
class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .importPackages("dev.baton");

  private static final DescribedPredicate<JavaClass> BATON = resideInAPackage("dev.baton..");
  private static final DescribedPredicate<JavaClass> SHARED = in("shared");

  /** Plain helpers, such as the JSON dialect, which know no item and no queue. */
  private static final DescribedPredicate<JavaClass> HELPERS =
      resideInAnyPackage("dev.baton.shared", "dev.baton.shared.io");

  private static final DescribedPredicate<JavaClass> TOOLS =
      in(
          "agent",
          "benchmark",
          "cli",
          "contracts",
          "export",
          "local",
          "runner",
          "simulator",
          "standin");

  /** Whatever is not named here is taken for a kind, so a new one is held to the rules unasked. */
  private static final DescribedPredicate<JavaClass> KINDS =
      BATON.and(not(SHARED.or(TOOLS).or(in("api", "reaper", "notify")))).as("kinds of operation");

  private static final DescribedPredicate<JavaClass> CONTRACTS = KINDS.and(in("*.contract"));
  private static final DescribedPredicate<JavaClass> WORKERS =
      KINDS.and(not(CONTRACTS)).as("a kind's steps, handler and provider");

  private static final DescribedPredicate<JavaClass> TOKEN_TABLE =
      describe("the table of baton init", type -> type.getName().contains(".cli.init.TokenTable"));

  private static final Set<String> REAL_TIME =
      Set.of(
          "java.lang.System.currentTimeMillis",
          "java.lang.System.nanoTime",
          "java.lang.Thread.sleep",
          "java.time.Clock.systemDefaultZone",
          "java.time.Clock.systemUTC",
          "java.time.InstantSource.system",
          "java.util.concurrent.TimeUnit.sleep");

  @Test
  void sharedKnowsNothingElse() {
    forbid(SHARED, BATON.and(not(SHARED)));
  }

  @Test
  void filesAndHttpKnowOnlyOtherHelpers() {
    forbid(in("shared.io"), BATON.and(not(HELPERS)));
  }

  @Test
  void noKindKnowsAnother() {
    slices()
        .matching("dev.baton.(*)..")
        .should()
        .notDependOnEachOther()
        .ignoreDependency(not(KINDS), DescribedPredicate.alwaysTrue())
        .ignoreDependency(KINDS, SHARED)
        .check(CLASSES);
  }

  @Test
  void theApiSeesOnlyAKindsContract() {
    forbid(in("api"), WORKERS.or(in("reaper")).or(in("notify").and(not(in("notify.contract")))));
  }

  @Test
  void theNotifierSeesNoMoreOfAKindThanTheApiDoes() {
    forbid(in("notify"), WORKERS.or(in("api", "reaper")));
    forbid(KINDS.or(in("reaper")), in("notify"));
  }

  @Test
  void aContractDoesNotSeeTheRestOfItsKind() {
    forbid(CONTRACTS, WORKERS);
  }

  @Test
  void theReaperSeesNoKind() {
    forbid(in("reaper"), KINDS.or(in("api")));
  }

  @Test
  void nothingThatIsDeployedDependsOnATool() {
    forbid(BATON.and(not(TOOLS)), TOOLS);
  }

  /** Sharing the client's idea of Fly would let one mistake pass on both sides. */
  @Test
  void theStandInSharesNoCodeWithBaton() {
    forbid(in("standin"), BATON.and(not(in("standin"))));
  }

  @Test
  void theCliIsOnlyAClientExceptWhereItRunsTheControlPlaneOrTheAgent() {
    DescribedPredicate<JavaClass> allowed =
        in("cli", "export", "shared.jsonc", "bundle.contract.file", "bundle.contract.model")
            .or(in("move.contract.file", "move.contract.model", "capacity.contract.model"))
            .or(in("terraform.contract.file", "terraform.contract.model"))
            .or(HELPERS);

    forbid(
        in("cli").and(not(in("cli.dev", "cli.demo", "cli.agent"))).and(not(TOKEN_TABLE)),
        BATON.and(not(allowed)));
  }

  /** Before there is a token, the first one can only go straight into the table. */
  @Test
  void ofTheCliOnlyInitGoesToAwsAndOnlyForItsToken() {
    forbid(in("cli").and(not(in("cli.init"))), resideInAPackage("software.amazon.."));
    DescribedPredicate<JavaClass> allowed =
        in("cli", "shared.store")
            .or(HELPERS)
            .or(
                describe(
                    "the admin token",
                    type -> type.getName().matches(".*[.](AdminToken.*|Bearer|DynamoStore)")));
    forbid(TOKEN_TABLE, BATON.and(not(allowed)));
  }

  /** A box holds no credential for the table, the queues or the secrets. */
  @Test
  void theAgentKnowsOnlyWhatTravelsToIt() {
    DescribedPredicate<JavaClass> allowed =
        in("agent", "shared.box.wire", "bundle.contract.task", "bundle.contract.model")
            .or(in("move.contract.task", "move.contract.model"))
            .or(HELPERS);

    forbid(in("agent"), BATON.and(not(allowed)));
  }

  @Test
  void theRunnerKnowsOnlyWhatTravelsToIt() {
    DescribedPredicate<JavaClass> allowed =
        in("runner", "terraform.contract.file", "terraform.contract.model").or(HELPERS);
    forbid(in("runner"), BATON.and(not(allowed)));
  }

  @Test
  void onlyItsAdapterNeedsTheOptionalSsmClient() {
    forbid(
        not(describe("SsmSecretStore", type -> type.getName().contains(".SsmSecretStore"))),
        resideInAPackage("software.amazon.awssdk.services.ssm.."));
  }

  @Test
  void onlyTheTokenExchangeNeedsGooglesOptionalLibrary() {
    forbid(
        not(
            describe(
                "the exchange", type -> type.getName().matches(".*\\.(TokenExchange|AuthWire).*"))),
        resideInAPackage("com.google.."));
  }

  @Test
  void onlyItsAdapterNeedsTheOptionalS3Client() {
    forbid(
        not(describe("S3Blobs", type -> type.getName().contains(".S3Blobs"))),
        resideInAPackage("software.amazon.awssdk.services.s3.."));
  }

  @Test
  void onlyTheirAdaptersNeedTheOptionalEcsAndTaggingClients() {
    forbid(
        not(in("terraform.aws")),
        resideInAnyPackage(
            "software.amazon.awssdk.services.ecs..",
            "software.amazon.awssdk.services.resourcegroupstaggingapi.."));
  }

  @Test
  void theStepsOfARunKnowOnlyTheirPorts() {
    forbid(in("terraform.steps", "terraform.reap", "terraform.port"), in("terraform.aws"));
  }

  /** The simulator can control only the time that it hands in. */
  @Test
  void theEngineAndTheStepsUseNoRealTime() {
    DescribedPredicate<JavaClass> wiring =
        in("shared.aws", "shared.lambda")
            .or(describe("handlers", type -> type.getSimpleName().endsWith("Handler")));

    noClasses()
        .that(BATON.and(not(TOOLS)).and(not(wiring)))
        .should()
        .accessTargetWhere(
            describe("it reads the real clock or sleeps", ArchitectureTest::isRealTime))
        .check(CLASSES);
  }

  private static boolean isRealTime(JavaAccess<?> access) {
    JavaClass owner = access.getTargetOwner();
    return REAL_TIME.contains(owner.getName() + "." + access.getName())
        || (owner.getPackageName().equals("java.time") && access.getName().equals("now"));
  }

  private static void forbid(DescribedPredicate<JavaClass> from, DescribedPredicate<JavaClass> to) {
    noClasses().that(from).should().dependOnClassesThat(to).check(CLASSES);
  }

  private static DescribedPredicate<JavaClass> in(String... packages) {
    return resideInAnyPackage(
        Stream.of(packages).map(name -> "dev.baton." + name + "..").toArray(String[]::new));
  }
}
