package dev.espalier.ecs.internal.feature.prefabs;

import dev.espalier.ecs.internal.archive.model.ReferenceRewriter;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.TypeMatching;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Normalizes components by one schema, so that a prefab's values and an instance's are equal when they mean the same.
 */
public record ComponentNormalizer(Schema schema) {

    /** Returns a normalizer that also knows those of these types that this one has no counterpart for. */
    public ComponentNormalizer or(Schema fallback) {
        List<TypeDef> all = new ArrayList<>(lacking(fallback));
        if (all.isEmpty()) {
            return this;
        }
        all.addAll(schema.types());
        return new ComponentNormalizer(Schema.of(all));
    }

    /** Those of these types that it has no counterpart for. */
    public List<TypeDef> lacking(Schema others) {
        return others.types().stream().filter(type -> find(type.name()) == null).toList();
    }

    /** Finds a type by full, former or short name. A standard component matches only itself. */
    public @Nullable TypeDef find(String name) {
        return TypeMatching.find(
                schema, name, type -> type.form() != TypeDef.Form.UNTYPED && !TypeNames.isStandard(name));
    }

    /** The full name of the type that a name means; the name itself if it is unknown. */
    public String fullName(String name) {
        TypeDef type = find(name);
        return type == null ? name : type.name();
    }

    /** The name that a file or an edit uses for a type. */
    public String shortName(String fullName) {
        TypeDef type = schema.find(fullName);
        return type == null ? fullName : schema.nameOf(type);
    }

    /** A path into a component, with the present name of each field that has been renamed since it was stored. */
    public FieldPath present(String type, FieldPath stored) {
        List<FieldPath.Step> steps = new ArrayList<>(stored.steps());
        TypeDef owner = schema.find(type);
        for (int i = 0; i < steps.size() && owner != null && steps.get(i) instanceof FieldPath.Key key; i++) {
            FieldDef field = owner.fieldKnownAs(key.name());
            steps.set(i, field == null ? key : new FieldPath.Key(field.name()));
            owner = field != null && field.kind() instanceof Kind.Named named ? schema.find(named.type()) : null;
        }
        return new FieldPath(steps);
    }

    /** Whether the type declares its fields. */
    public boolean isStruct(String type) {
        TypeDef known = schema.find(type);
        return known != null && known.form() == TypeDef.Form.STRUCT;
    }

    /** Replaces references and asset paths, and leaves out placeholders for opaque objects. */
    public Value rewriteReferences(
            String type, Value value, Function<String, Value> refs, UnaryOperator<String> paths) {
        TypeDef known = schema.find(type);
        return new ReferenceRewriter(schema) {
            @Override
            protected Value reference(String target) {
                return refs.apply(target);
            }

            @Override
            protected String assetPath(String written) {
                return paths.apply(written);
            }

            @Override
            protected @Nullable Value opaque(@Nullable FieldDef field, Value opaque) {
                return ValueTrees.isOpaque(opaque) || isPlaceholder(field, opaque) ? null : opaque;
            }
        }.component(known == null ? TypeDef.untyped(type) : known, value);
    }

    /** Writes out defaults, formats numbers for their kind and sorts sets. A value that does not fit is kept. */
    public Value canonical(String type, Value value) {
        Value conformed = schema.conform(new Kind.Named(type), value, misfit -> {});
        return rewriteReferences(type, conformed, Value.Ref::new, UnaryOperator.identity());
    }

    /** A node with full names, replaced references and asset paths, and canonical values. */
    public PrefabNode node(PrefabNode node, Function<String, Value> refs, UnaryOperator<String> paths) {
        Map<String, Value> components = new HashMap<>();
        node.components().forEach((name, value) -> {
            String type = fullName(name);
            components.put(type, canonical(type, rewriteReferences(type, value, refs, paths)));
        });
        return node.with(components);
    }

    /** {@link #node} for each of a template's, by id and in its order. */
    public Map<String, PrefabNode> nodes(
            PrefabTemplate template, Function<String, Value> refs, UnaryOperator<String> paths) {
        Map<String, PrefabNode> nodes = new LinkedHashMap<>();
        template.nodes().forEach(node -> nodes.put(node.id(), node(node, refs, paths)));
        return nodes;
    }
}
