package dev.stemcall.groovy.compile;

import dev.stemcall.contract.model.Problems;
import dev.stemcall.groovy.types.Names;
import java.util.Set;
import org.codehaus.groovy.ast.AnnotatedNode;
import org.codehaus.groovy.ast.AnnotationNode;
import org.codehaus.groovy.ast.ClassNode;
import org.codehaus.groovy.ast.ConstructorNode;
import org.codehaus.groovy.ast.ModuleNode;
import org.codehaus.groovy.ast.expr.DeclarationExpression;
import org.codehaus.groovy.control.SourceUnit;

/** What a file may not hold. It is checked straight after parsing, before any annotation can run code. */
final class FileRules extends CodeChecker {
    private static final Set<String> GRAPE = Set.of("Grab", "Grapes", "GrabConfig", "GrabExclude", "GrabResolver");

    private final Set<String> generated;

    FileRules(SourceUnit source, Set<String> generated, Problems problems) {
        super(source, problems);
        this.generated = generated;
    }

    /** Also removes the top-level code, for which Groovy would make a class named like the file's namespace. */
    void check(ModuleNode module) {
        module.getStatementBlock().getStatements().stream()
                .filter(statement -> statement.getLineNumber() > 0)
                .findFirst()
                .ifPresent(
                        statement -> report(
                                statement,
                                "code outside a class would never run; move it into a field, a constructor or @On void start()"));
        module.getMethods()
                .forEach(method -> report(
                        method, method.getName() + " is outside any class, so nothing can call it; move it into one"));
        module.getStatementBlock().getStatements().clear();
        module.getMethods().clear();

        module.getImports().forEach(imported -> {
            if (!imported.getAlias().equals(simpleName(imported.getType()))) {
                refuse(imported, imported.getType());
            }
        });
        visitImports(module);
        for (ClassNode type : module.getClasses()) {
            String name = type.getNameWithoutPackage();
            if (Names.API.contains(name)) {
                report(type, "class " + name + " is named like a type of the API; rename the class and its file");
            } else if (generated.contains(name)) {
                report(
                        type,
                        "class " + name + " is named like a declared type; rename the class and its file, or the type");
            }
            visitClass(type);
        }
    }

    @Override
    public void visitAnnotations(AnnotatedNode node) {
        for (AnnotationNode annotation : node.getAnnotations()) {
            refuse(annotation, annotation.getClassNode());
        }
    }

    @Override
    public void visitConstructor(ConstructorNode constructor) {
        if (!HandlerReader.sections(constructor).isEmpty()) {
            report(
                    constructor,
                    constructor.getDeclaringClass().getNameWithoutPackage()
                            + " is named like its class and has no result type, so Groovy treats it as a constructor;"
                            + " write void or the result's type before its name, in place of any def");
        }
        super.visitConstructor(constructor);
    }

    @Override
    public void visitDeclarationExpression(DeclarationExpression expression) {
        visitAnnotations(expression);
        super.visitDeclarationExpression(expression);
    }

    private void refuse(org.codehaus.groovy.ast.ASTNode place, ClassNode annotation) {
        String name = simpleName(annotation);
        if (GRAPE.contains(name)) {
            report(
                    place,
                    "@" + name
                            + " would download code while scripts load; put the library's jar in the project's lib folder");
        } else if (name.equals("ASTTest")) {
            report(place, "@ASTTest would run code inside the compiler; remove it");
        }
    }

    private static String simpleName(ClassNode type) {
        return type.getName().substring(type.getName().lastIndexOf('.') + 1);
    }
}
