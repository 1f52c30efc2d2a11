package dev.espalier.reflect.index;

import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.internal.catalog.ComponentIndex;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.StandardLocation;

/**
 * Lists the types marked {@link Component} in {@code META-INF/espalier/components}. It runs only where a build names it,
 * as with {@code javac -processor dev.espalier.reflect.index.ComponentIndexer}: a processor that javac finds by itself
 * would cause notes and lint warnings in every build that merely uses this library.
 */
public final class ComponentIndexer extends AbstractProcessor {
    private final Set<String> names = new TreeSet<>();

    /** For the compiler. */
    public ComponentIndexer() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(Component.class.getPackageName() + ".*");
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (Element element : round.getElementsAnnotatedWith(Component.class)) {
            Set<Modifier> modifiers = element.getModifiers();
            boolean open = element.getKind().isInterface()
                    || (element.getKind() == ElementKind.CLASS && modifiers.contains(Modifier.ABSTRACT));
            if (open && !modifiers.contains(Modifier.SEALED)) {
                String problem =
                        " cannot be a @Component, since it has no instances of its own; seal it, or mark its subclasses";
                processingEnv
                        .getMessager()
                        .printMessage(Diagnostic.Kind.ERROR, element.getSimpleName() + problem, element);
            } else if (element instanceof TypeElement type) {
                names.add(processingEnv.getElementUtils().getBinaryName(type).toString());
            }
        }
        if (round.processingOver() && !round.errorRaised()) {
            // An incremental build shows only the files that changed.
            earlier().stream().filter(this::isStillMarked).forEach(names::add);
            write();
        }
        return false;
    }

    private List<String> earlier() {
        try (InputStream in = processingEnv
                .getFiler()
                .getResource(StandardLocation.CLASS_OUTPUT, "", ComponentIndex.RESOURCE)
                .openInputStream()) {
            return ComponentIndex.names(in);
        } catch (IOException none) {
            return List.of();
        }
    }

    private boolean isStillMarked(String binaryName) {
        TypeElement type = processingEnv.getElementUtils().getTypeElement(binaryName.replace('$', '.'));
        return type != null && type.getAnnotation(Component.class) != null;
    }

    private void write() {
        String text = names.stream().map(name -> name + "\n").collect(Collectors.joining());
        try (OutputStream out = processingEnv
                .getFiler()
                .createResource(StandardLocation.CLASS_OUTPUT, "", ComponentIndex.RESOURCE)
                .openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            processingEnv
                    .getMessager()
                    .printMessage(Diagnostic.Kind.ERROR, "cannot write " + ComponentIndex.RESOURCE + ": " + e);
        }
    }
}
