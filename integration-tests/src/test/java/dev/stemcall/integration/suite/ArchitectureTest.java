package dev.stemcall.integration.suite;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.stemcall.client.Client;
import dev.stemcall.client.ClientBuilder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dependencies between the modules' main code point one way. */
class ArchitectureTest {
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .withImportOption(location -> !location.contains("/dev/stemcall/integration/"))
            .importPackages("dev.stemcall");

    private static String[] packages(String names) {
        return Stream.of(names.split(" +"))
                .map(name -> "dev.stemcall." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void noModulesDependOnEachOtherInACircle() {
        slices().matching("dev.stemcall.(*)..").should().beFreeOfCycles().check(MAIN);
    }

    /** The Java client's two entry points must name the implementation that they hide, which is the one exception. */
    @Test
    void noPackagesDependOnEachOtherInACircle() {
        slices().matching("dev.stemcall.(**)")
                .should()
                .beFreeOfCycles()
                .ignoreDependency(
                        belongToAnyOf(Client.class, ClientBuilder.class),
                        resideInAnyPackage("dev.stemcall.client.internal"))
                .check(MAIN);
    }

    /** The clocks are left out, since their interface names its own default. */
    @Test
    void noClassesThatRunScriptsDependOnEachOtherInACircle() {
        SliceAssignment byFile = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return type.getPackageName().equals("dev.stemcall.host.execution")
                                && !type.getName().contains("Clock")
                        ? SliceIdentifier.of(type.getName().replaceFirst("\\$.*", ""))
                        : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "the files of host.execution";
            }
        };
        slices().assignedFrom(byFile).should().beFreeOfCycles().check(MAIN);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            wire,         wire
            validation,   wire
            contract,     wire validation
            client,       wire validation contract
            host,         wire validation contract
            graaljs,      wire validation contract host.api host.backend
            groovy,       wire validation contract host.api host.backend
            adapters,     wire host.bus host.storage host.settings
            scriptclient, wire validation contract host client
            """)
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .dependOnClassesThat(resideInAnyPackage("dev.stemcall..")
                        .and(not(resideInAnyPackage(packages(module + " " + allowed)))))
                .check(MAIN);
    }

    @ParameterizedTest
    @CsvSource({
        "org.graalvm.., graaljs",
        "org.codehaus.groovy.., groovy",
        "io.netty.channel.., host",
        "java.sql.., adapters.sql",
        "io.nats.., adapters.nats",
        "org.apache.pulsar.., adapters.pulsar"
    })
    void anEngineOrADriverStaysInItsModule(String library, String module) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(module))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(MAIN);
    }
}
