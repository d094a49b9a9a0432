package io.warrenmq.broker;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "io.warrenmq.broker";

  /** Along a message's way; each may use only those after it. */
  private static final List<String> PACKAGES =
      List.of(".connection", ".routing", ".queue", ".auth", ".store", ".protocol", ".capacity");

  private static final JavaClasses SOURCE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.warrenmq.(**)").should().beFreeOfCycles().check(SOURCE);
  }

  @Test
  void packagesDependOnlyAlongAMessagesWay() {
    for (int user = 1; user < PACKAGES.size(); user++) {
      String[] earlier =
          PACKAGES.subList(0, user).stream().map(name -> ROOT + name).toArray(String[]::new);
      noClasses()
          .that()
          .resideInAPackage(ROOT + PACKAGES.get(user))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(earlier)
          .check(SOURCE);
    }
  }

  @Test
  void nothingThatRunsOnAnEventLoopTouchesFiles() {
    noClasses()
        .that()
        .resideInAnyPackage(
            ROOT + ".connection", ROOT + ".routing", ROOT + ".queue", ROOT + ".auth")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.nio.file..")
        .check(SOURCE);
  }
}
