package dev.espalier.reflect.internal.catalog;

import dev.espalier.reflect.internal.mapping.ArtModel;
import dev.espalier.reflect.internal.mapping.AssetModel;
import dev.espalier.reflect.internal.mapping.BodyModel;
import dev.espalier.reflect.internal.mapping.CodecModel;
import dev.espalier.reflect.internal.mapping.EnumModel;
import dev.espalier.reflect.internal.mapping.ObjectEncoder;
import dev.espalier.reflect.internal.mapping.OpaqueModel;
import dev.espalier.reflect.internal.mapping.SealedModel;
import dev.espalier.reflect.internal.mapping.StandInModel;
import dev.espalier.reflect.internal.mapping.StructModel;
import dev.espalier.reflect.internal.mapping.TypeModel;
import dev.espalier.reflect.internal.mapping.library.box2d.BodyState;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes the description of a type, which is the same in every run. */
final class TypeDescriber {
    /** The key, beside a type's subtypes, of the binary names of their classes. */
    static final String CLASSES = "classes";
    /** Two instances are enough to detect a default that comes from a counter, a clock or a generated id. */
    private static final int SAMPLES = 2;

    /** Enough samples to almost always detect an initialiser that picks one of two values at random. */
    private static final int SAMPLES_IF_RANDOM = 24;

    private static final int MAX_DEFAULT_PARTS = 1024;
    private static final long CLOCK_WINDOW_MILLIS = 60_000;

    private TypeDescriber() {}

    static TypeDef describe(CatalogEntry entry) {
        TypeModel model = entry.model() instanceof BodyModel body ? body.state() : entry.model();
        Value.Struct.Builder out = Value.struct();
        if (model instanceof StructModel struct) {
            boolean own = struct.type().getPackage() == BodyState.class.getPackage();
            out.put("form", "struct").put("fields", fields(struct, own || entry.maySample()));
            if (struct.isForeign() && !own && !struct.members().isEmpty()) {
                out.put("unknownDefaults", true);
            }
        } else if (model instanceof EnumModel constants) {
            out.put("form", "enum").put("constants", AnnotationHints.texts(constants.names()));
            if (!constants.formerNames().isEmpty()) {
                Value.Struct.Builder former = Value.struct();
                constants.formerNames().forEach(former::put);
                out.put("formerConstants", former.build());
            }
        } else if (model instanceof AssetModel assets) {
            out.put("form", "asset").put("constants", AnnotationHints.texts(assets.names()));
        } else if (model instanceof ArtModel) {
            out.put("form", "asset").put(ValueTrees.ART, true);
        } else if (model instanceof SealedModel sealed) {
            out.put("form", "sealed").put("cases", AnnotationHints.texts(sealed.caseNames()));
            if (sealed.caseNames().isEmpty()) {
                out.put("open", true);
            }
        } else {
            Kind kind = model instanceof CodecModel codec
                    ? codec.written()
                    : model instanceof StandInModel standIn ? standIn.written() : model.kind();
            out.put("form", "value").put("kind", kind.toString());
        }
        if (!(model instanceof StructModel) && entry.hasConfiguredDefault()) {
            Value start = stable(model, List.of(model), () -> new Object[] {entry.newDefault()})[0];
            if (start != null) {
                out.put("default", start);
            }
        }
        out.putAll(entry.hints().written());
        if (AnnotatedComponentFinder.needsClassName(entry.type().raw(), entry.name())) {
            out.put(AnnotatedComponentFinder.CLASS, entry.type().raw().getName());
        }
        if (!entry.migrations().isEmpty()) {
            out.put(
                    "migrations",
                    Value.items(entry.migrations().keySet().stream()
                            .map(from -> Value.of((long) from))
                            .toList()));
        }
        if (!entry.actions().isEmpty()) {
            out.put(
                    "actions",
                    Value.items(entry.actions().values().stream()
                            .map(ActionMethod::description)
                            .toList()));
        }
        return TypeDef.of(entry.name(), out.build());
    }

    /** Adds the subclasses known so far to a description, with the class name of each whose stored name differs. */
    static TypeDef withSubtypes(TypeDef own, Map<String, Class<?>> subtypes) {
        Map<String, Class<?>> listed = new TreeMap<>(subtypes);
        own.cases().forEach(listed::remove);
        if (listed.isEmpty()) {
            return own;
        }
        Value.Struct.Builder classes = Value.struct();
        listed.forEach((name, type) -> {
            if (!name.equals(type.getCanonicalName()) && !name.equals(type.getName())) {
                classes.put(name, type.getName());
            }
        });
        return TypeDef.of(own.name(), own.toValue().with(CLASSES, classes.build()))
                .withSubtypes(listed.keySet());
    }

    /** Whether the constructor gives the field an object, so that null would be the wrong default for it. */
    private static boolean hasCodeDefault(StructModel struct, int position, @Nullable Value described) {
        TypeModel model = struct.members().get(position).model();
        boolean object =
                (model instanceof SealedModel sealed && sealed.caseNames().isEmpty())
                        || (model instanceof CodecModel codec && codec.isBuiltIn());
        return object && (described == null || described.isNull()) && struct.defaults()[position] != null;
    }

    private static Value fields(StructModel struct, boolean maySample) {
        List<StructModel.Member> members = struct.members();
        List<TypeModel> models = members.stream().map(StructModel.Member::model).toList();
        @Nullable Value[] defaults = maySample ? stable(struct, models, struct::defaults) : new Value[models.size()];
        List<Value> fields = new ArrayList<>();
        for (StructModel.Member member : members) {
            Value.Struct.Builder field = Value.struct()
                    .put("name", member.name())
                    .put("kind", member.model().kind().toString());
            Value start = defaults[fields.size()];
            if (maySample && hasCodeDefault(struct, fields.size(), start)) {
                field.put("unknownDefault", true);
            } else if (start != null && !(member.model() instanceof OpaqueModel)) {
                field.put("default", start);
            }
            fields.add(field.putAll(member.hints()).build());
        }
        return Value.items(fields);
    }

    /** For each model, the value that is the same in every sample, or null where the samples differ. */
    private static @Nullable Value[] stable(
            TypeModel whole, List<TypeModel> models, Supplier<@Nullable Object[]> sampler) {
        @Nullable Value[] agreed = new Value[models.size()];
        boolean chancy =
                whole.reaches(part -> part instanceof StructModel && RandomnessDetector.isMentionedBy(part.type()));
        for (int sample = 0; sample < (chancy ? SAMPLES_IF_RANDOM : SAMPLES) && !models.isEmpty(); sample++) {
            @Nullable Object[] objects = sampler.get();
            for (int i = 0; i < agreed.length; i++) {
                Value before = agreed[i];
                if (sample == 0 || before != null) {
                    Value value = new ObjectEncoder().encode(models.get(i), objects[i]);
                    if (size(value) > MAX_DEFAULT_PARTS) {
                        agreed[i] = null;
                    } else {
                        agreed[i] = common(before == null ? portable(value) : before, portable(value));
                    }
                }
            }
        }
        return agreed;
    }

    private static int size(Value value) {
        return 1
                + ValueTrees.partsOf(value).stream()
                        .mapToInt(TypeDescriber::size)
                        .sum();
    }

    /** The value without the parts that are meaningful only in this process. */
    private static Value portable(Value value) {
        if (value instanceof Value.Ref || ValueTrees.isOpaque(value)) {
            return Value.ofNull();
        }
        if (value instanceof Value.Struct struct) {
            Value.Struct.Builder out = Value.struct();
            struct.fields().forEach((key, field) -> out.put(key, portable(field)));
            return out.build();
        }
        return value instanceof Value.Items list
                ? Value.items(list.items().stream().map(TypeDescriber::portable).toList())
                : value;
    }

    private static @Nullable Value common(Value a, Value b) {
        if (a instanceof Value.Struct first && b instanceof Value.Struct second && ValueTrees.areAlike(first, second)) {
            Value.Struct.Builder out = Value.struct();
            first.fields().forEach((key, field) -> {
                Value shared = second.has(key) ? common(field, second.get(key)) : null;
                if (shared != null) {
                    out.put(key, shared);
                }
            });
            Value.Struct agreed = out.build();
            return first.has(ValueTrees.TYPE) && first.has(ValueTrees.BARE) && !agreed.has(ValueTrees.BARE)
                    ? null
                    : agreed;
        }
        return a.equals(b) && !isClockReading(a) ? a : null;
    }

    /** Whether a value looks like the current time. Samples are taken too quickly to show a clock changing. */
    private static boolean isClockReading(Value value) {
        if (!(value instanceof Num)) {
            return false;
        }
        double now = (double) System.currentTimeMillis();
        double number = value.asDouble();
        return Math.abs(number - now) < CLOCK_WINDOW_MILLIS || Math.abs(number * 1000 - now) < CLOCK_WINDOW_MILLIS;
    }
}
