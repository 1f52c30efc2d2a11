package dev.espalier.editor.document.project;

import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import java.util.List;
import java.util.Optional;

/** Tells which fields may lead to another level. A game's field must be an {@code EntityLink}, or the game could not load it. */
public final class LinkableFields {
    private static final List<String> IMPORTED = List.of("ldtk.", "tiled.");

    private LinkableFields() {}

    /** Whether a place of the declared kind, in this component, can hold a link. */
    public static boolean accepts(Optional<Project> project, TypeDef component, Kind declared) {
        if (declared instanceof Kind.Named named && named.type().equals(TypeNames.ENTITY_LINK)) {
            return true;
        }
        String name = component.name();
        boolean hasClass = project.filter(it -> !it.gameTypes()
                                .candidates(TypeNames.shorten(name))
                                .isEmpty())
                        .isPresent()
                || (name.contains(".") && IMPORTED.stream().noneMatch(name::startsWith));
        return !hasClass;
    }
}
