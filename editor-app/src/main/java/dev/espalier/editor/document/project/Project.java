package dev.espalier.editor.document.project;

import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A project as it was last read from disk. Immutable.
 *
 * @param file its {@code espalier.json}
 * @param gameTypes the exported schema; empty if there is none
 * @param ownTypes the types that designers defined, by the file that holds each
 * @param faults what could not be read, and was left out
 */
public record Project(
        Path file, ProjectSettings settings, Schema gameTypes, Map<Path, TypeDef> ownTypes, List<Fault> faults) {
    public static final String FILE_NAME = "espalier.json";

    /** Why one of a project's files could not be used. */
    public record Fault(Path file, String message) {}

    public Path folder() {
        return Objects.requireNonNull(file.getParent());
    }

    public String name() {
        return Objects.toString(folder().getFileName(), folder().toString());
    }

    /** Where images and prefabs are. It may not exist yet. */
    public Path assets() {
        return folder().resolve(settings.assets()).normalize();
    }

    /** Where the game's schema is. It may not exist yet. */
    public Path schemaFile() {
        return folder().resolve(settings.schema()).normalize();
    }

    /** Where the list of the game's art is, beside its schema. It may not exist. */
    public Path artFile() {
        String name = String.valueOf(schemaFile().getFileName());
        return schemaFile().resolveSibling(name.replaceFirst("(\\.schema)?(\\.json)?$", ".art.json"));
    }

    /** Where designers' types are. It may not exist yet. */
    public Path typesFolder() {
        return folder().resolve(settings.types()).normalize();
    }

    /** A copy with a designer's type added or replaced. Nothing is written. */
    public Project withType(TypeDef type) {
        Map<Path, TypeDef> own = new TreeMap<>(ownTypes);
        own.put(ProjectFiles.typeFile(this, type.name()), type);
        return new Project(file, settings, gameTypes, own, faults);
    }

    /** A copy without these designers' types. Nothing is deleted. */
    public Project withoutTypes(List<String> names) {
        Map<Path, TypeDef> own = new TreeMap<>(ownTypes);
        own.values().removeIf(type -> names.contains(type.name()));
        return new Project(file, settings, gameTypes, own, faults);
    }

    /** Every type that the project's scenes may use. A game's type replaces a designer's of the same short name. */
    public List<TypeDef> types() {
        List<TypeDef> all = new ArrayList<>(gameTypes.types());
        ownTypes.values().stream()
                .filter(type -> gameTypes.candidates(type.shortName()).isEmpty())
                .forEach(all::add);
        return all;
    }
}
