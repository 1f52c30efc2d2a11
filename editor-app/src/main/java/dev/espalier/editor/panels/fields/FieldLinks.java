package dev.espalier.editor.panels.fields;

import dev.espalier.editor.document.project.LinkableFields;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.LevelLinkHost.Candidate;
import dev.espalier.editor.document.session.LevelLinkHost.Destination;
import dev.espalier.editor.document.session.LevelLinkHost.WrittenLink;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Lets the entity fields of some entities lead to other levels.
 *
 * @param source the URI of the file that the entities' links are relative to, or null for the tab's own
 */
public record FieldLinks(
        LevelLinkHost levels,
        Optional<Project> project,
        @Nullable String source) {
    private static @Nullable TypeDef componentOf(FieldModel field) {
        FieldModel parent = field.parent();
        return parent == null ? KindQueries.typeOf(field.host().schema(), field.kind()) : componentOf(parent);
    }

    /** Null unless a place of this kind, at or in a field, may lead to another level. */
    public static @Nullable FieldLinks offeredBy(FieldModel field, Kind kind) {
        FieldLinks links = field.host().links();
        TypeDef component = componentOf(field);
        return links != null && component != null && LinkableFields.accepts(links.project, component, kind)
                ? links
                : null;
    }

    public CompletableFuture<List<Candidate>> search(FieldModel field, String text) {
        return levels.search(source, Objects.requireNonNull(componentOf(field)).shortName(), text);
    }

    /** Where the field leads; null if that is not another level. */
    public static @Nullable Destination destinationOf(FieldModel field) {
        LinkTarget target = field.isMixed() ? null : LinkTarget.of(field.value());
        if (target == null) {
            return null;
        }
        FieldLinks links = field.host().links();
        Destination known = links == null ? null : links.levels.describe(new WrittenLink(links.source, target));
        return known != null ? known : new Destination(target.file(), target.id(), "");
    }

    /** Goes to the entity that the field refers to, in this level or in another. */
    public static void follow(FieldModel field) {
        LinkTarget target = LinkTarget.of(field.value());
        FieldLinks links = field.host().links();
        if (field.value() instanceof Value.Ref reference) {
            field.host().jumpTo(reference.target());
        } else if (target != null && links != null) {
            links.levels.follow(new WrittenLink(links.source, target));
        }
    }

    /** Waits for a click on an entity, in this tab or, if the field allows it, in another level's. */
    public static void pick(FieldModel field) {
        field.host().pick(field.name(), entity -> field.set(new Value.Ref(entity)));
        FieldLinks links = offeredBy(field, field.kind());
        if (links != null) {
            links.levels.alsoPickElsewhere(links.source, field::set);
        }
    }
}
