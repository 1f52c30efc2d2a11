package dev.espalier.inspector.internal.agent.hooks;

import dev.espalier.inspector.internal.engines.common.MethodsVisitor;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Inserts hook calls into an engine's bytecode. They go through a <em>socket</em>: a generated class in the engine's
 * own package and loader, with one array of JDK types and a method for each guarded call. The game's loader therefore
 * never has to see the agent. The added code branches only at a method's start and after its end, so its stack frames stay
 * valid.
 */
final class HookWeaver {
    static final String LISTENERS = "listeners";

    private static final String ARRAY = Type.getDescriptor(BiPredicate[].class);
    private static final int EXTRA_STACK = 3;
    private static final int MAJOR_VERSION_AT = 6;

    private final String socket;
    private final List<HookSite> sites;
    private final BitSet woven = new BitSet();

    HookWeaver(String socketClass, List<HookSite> sites) {
        this.socket = socketClass.replace('.', '/');
        this.sites = sites;
    }

    byte[] socketClass() {
        ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        // Code of this version needs no stack frames.
        out.visit(Opcodes.V1_5, access, socket, null, Type.getInternalName(Object.class), null);
        out.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE, LISTENERS, ARRAY, null, null);
        sites.stream()
                .filter(site -> site.place() == HookSite.Place.AROUND_CALL
                        || site.place() == HookSite.Place.AROUND_INTERFACE_CALL)
                .forEach(site -> writeGuard(out, site));
        return out.toByteArray();
    }

    private String guardName(HookSite site) {
        return "guard" + sites.indexOf(site);
    }

    /** Writes {@code if (test(receiver, null)) try { call } catch (Throwable e) { if (!test(receiver, e)) throw e; }}. */
    private void writeGuard(ClassWriter out, HookSite site) {
        String[] call = site.callee().split("\\.|(?=\\()", -1);
        String descriptor = withReceiver(call[0], call[2]);
        MethodVisitor code =
                out.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, guardName(site), descriptor, null, null);
        Label start = new Label();
        Label end = new Label();
        Label handler = new Label();
        Label done = new Label();
        code.visitTryCatchBlock(start, end, handler, null);
        code.visitInsn(Opcodes.ACONST_NULL);
        ask(code, sites.indexOf(site));
        code.visitJumpInsn(Opcodes.IFEQ, done);

        code.visitLabel(start);
        int local = 0;
        for (Type argument : Type.getArgumentTypes(descriptor)) {
            code.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), local);
            local += argument.getSize();
        }
        boolean onInterface = site.place() == HookSite.Place.AROUND_INTERFACE_CALL;
        code.visitMethodInsn(
                onInterface ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL, call[0], call[1], call[2], onInterface);
        code.visitLabel(end);
        code.visitInsn(Opcodes.RETURN);

        code.visitLabel(handler);
        code.visitVarInsn(Opcodes.ASTORE, local);
        code.visitVarInsn(Opcodes.ALOAD, local);
        ask(code, sites.indexOf(site));
        code.visitJumpInsn(Opcodes.IFNE, done);
        code.visitVarInsn(Opcodes.ALOAD, local);
        code.visitInsn(Opcodes.ATHROW);
        code.visitLabel(done);
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
    }

    /** Replaces the object on top of the stack by a listener's answer for the method's first local and it. */
    private void ask(MethodVisitor code, int listener) {
        ask(code, listener, () -> code.visitVarInsn(Opcodes.ALOAD, 0));
    }

    private void ask(MethodVisitor code, int listener, Runnable loadFirst) {
        code.visitFieldInsn(Opcodes.GETSTATIC, socket, LISTENERS, ARRAY);
        code.visitIntInsn(Opcodes.SIPUSH, listener);
        code.visitInsn(Opcodes.AALOAD);
        code.visitInsn(Opcodes.SWAP);
        loadFirst.run();
        code.visitInsn(Opcodes.SWAP);
        code.visitMethodInsn(
                Opcodes.INVOKEINTERFACE,
                Type.getInternalName(BiPredicate.class),
                "test",
                "(Ljava/lang/Object;Ljava/lang/Object;)Z",
                true);
    }

    private static String withReceiver(String owner, String descriptor) {
        return "(L" + owner + ";" + descriptor.substring(1);
    }

    /** A class's own versions of the methods that end a frame, by name and descriptor. */
    Set<String> overrides(Class<?> type) {
        Set<String> found = new HashSet<>();
        for (HookSite site : sites) {
            if (site.place() == HookSite.Place.EXIT
                    && site.owner() != type
                    && site.owner().isAssignableFrom(type)) {
                Set<String> own = declared(type, site.method());
                declared(site.owner(), site.method()).stream()
                        .filter(own::contains)
                        .forEach(found::add);
            }
        }
        return found;
    }

    /** Whether a class that is no site's owner has a method to hook. */
    boolean concerns(Class<?> type) {
        return !overrides(type).isEmpty()
                || sites.stream()
                        .filter(site ->
                                site.place().isInSubclasses() && site.owner().isAssignableFrom(type))
                        .anyMatch(site -> Arrays.stream(type.getDeclaredMethods())
                                .anyMatch(method -> site.isIn(
                                        method.getModifiers(), method.getName(), Type.getMethodDescriptor(method))));
    }

    private static Set<String> declared(Class<?> type, String name) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .map(method -> name + Type.getMethodDescriptor(method))
                .collect(Collectors.toSet());
    }

    /** Those of the {@link #overrides} that never call the method they override, and so need the hooks themselves. */
    private Set<String> replacements(Class<?> type, ClassReader in) {
        Set<String> methods = overrides(type);
        MethodVisitor superCalls = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
                if (opcode == Opcodes.INVOKESPECIAL) {
                    methods.remove(name + descriptor);
                }
            }
        };
        in.accept(new MethodsVisitor(null, (access, name, descriptor, next) -> superCalls), ClassReader.SKIP_DEBUG);
        return methods;
    }

    /** Those of the first sites that have not been found in any class so far. */
    synchronized List<HookSite> missed(int siteCount) {
        return sites.stream()
                .limit(siteCount)
                .filter(site -> !woven.get(sites.indexOf(site))
                        && !site.method().equals(HookSite.ANY_METHOD)
                        && !site.place().isInSubclasses())
                .toList();
    }

    /** The class with the hooks of the first sites inserted, or null if it has none. */
    synchronized byte @Nullable [] weave(Class<?> type, byte[] bytes, int siteCount) {
        List<HookSite> wanted = sites.subList(0, siteCount);
        if (wanted.stream().noneMatch(site -> site.owner().isAssignableFrom(type))) {
            return null;
        }
        ClassReader in = new ClassReader(bytes);
        ClassWriter out = new ClassWriter(in, 0);
        Set<String> replacements = replacements(type, in);
        boolean hasFrames = in.readUnsignedShort(MAJOR_VERSION_AT) >= Opcodes.V1_6;
        in.accept(
                new MethodsVisitor(out, (access, name, descriptor, next) -> {
                    MethodVisitor code = Objects.requireNonNull(next);
                    for (HookSite site : wanted) {
                        boolean named = site.isIn(access, name, descriptor)
                                && (site.owner() == type
                                        || replacements.contains(name + descriptor)
                                        || (site.place().isInSubclasses()
                                                && site.owner().isAssignableFrom(type)));
                        if (named
                                && (site.place() == HookSite.Place.CATCH
                                        || site.place().isInSubclasses())) {
                            code = new Handler(code, site, descriptor.charAt(1) == 'I', hasFrames);
                            continue;
                        }
                        // A game's own loop may call the systems from a lambda or a helper.
                        if (named || (site.place() == HookSite.Place.AROUND_CALL && !replacements.isEmpty())) {
                            code = new Splice(code, site, "L[".indexOf(descriptor.charAt(1)) >= 0);
                        }
                    }
                    return code;
                }),
                0);
        return out.toByteArray();
    }

    /** Adds an exception handler around a whole method, behind the method's own. */
    private final class Handler extends MethodVisitor {
        private final Label start = new Label();
        private final HookSite site;
        private final boolean startsWithInt;
        private final boolean hasFrames;

        Handler(MethodVisitor next, HookSite site, boolean startsWithInt, boolean hasFrames) {
            super(Opcodes.ASM9, next);
            this.site = site;
            this.startsWithInt = startsWithInt;
            this.hasFrames = hasFrames;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            super.visitLabel(start);
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            woven.set(sites.indexOf(site));
            Label handler = enter(new Label());
            super.visitTryCatchBlock(start, handler, handler, null);
            super.visitInsn(Opcodes.DUP);
            ask(getDelegate(), sites.indexOf(site), this::loadFirst);
            if (site.place() == HookSite.Place.CATCH || site.place() == HookSite.Place.CATCH_IN_SUBCLASSES) {
                Label swallowed = new Label();
                super.visitJumpInsn(Opcodes.IFNE, swallowed);
                super.visitInsn(Opcodes.ATHROW);
                enter(swallowed);
                super.visitInsn(Opcodes.POP);
                // An exit site that is listed earlier hooks this return too.
                super.visitInsn(Opcodes.RETURN);
            } else {
                super.visitInsn(Opcodes.POP);
                super.visitInsn(Opcodes.ATHROW);
            }
            super.visitMaxs(Math.max(maxStack, 1 + EXTRA_STACK), maxLocals);
        }

        /** Starts a block that has the exception on its stack. */
        private Label enter(Label label) {
            super.visitLabel(label);
            if (hasFrames) {
                String object = Type.getInternalName(Object.class);
                Object[] locals = {object, startsWithInt ? Opcodes.INTEGER : object};
                int count = site.place() == HookSite.Place.UNWINDING_WITH_ARGUMENT ? 2 : 1;
                super.visitFrame(
                        Opcodes.F_FULL, count, locals, 1, new Object[] {Type.getInternalName(Throwable.class)});
            }
            return label;
        }

        private void loadFirst() {
            if (site.place() != HookSite.Place.UNWINDING_WITH_ARGUMENT) {
                super.visitVarInsn(Opcodes.ALOAD, 0);
            } else if (startsWithInt) {
                super.visitVarInsn(Opcodes.ILOAD, 1);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        Type.getInternalName(Integer.class),
                        "valueOf",
                        "(I)Ljava/lang/Integer;",
                        false);
            } else {
                super.visitVarInsn(Opcodes.ALOAD, 1);
            }
        }
    }

    private final class Splice extends MethodVisitor {
        private final HookSite site;
        private final boolean startsWithObject;

        Splice(MethodVisitor next, HookSite site, boolean startsWithObject) {
            super(Opcodes.ASM9, next);
            this.site = site;
            this.startsWithObject = startsWithObject;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (site.place() == HookSite.Place.GATE) {
                gate();
            } else if (site.place() == HookSite.Place.ENTRY) {
                tell(startsWithObject ? 1 : 0);
            } else if (site.place() == HookSite.Place.ENTRY_WITH_INT) {
                tellInt();
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (site.place() == HookSite.Place.EXIT && (opcode == Opcodes.RETURN || opcode == Opcodes.IRETURN)) {
                tell(0);
            } else if (site.place() == HookSite.Place.RESULT && opcode == Opcodes.ARETURN) {
                super.visitInsn(Opcodes.DUP);
                ask();
                super.visitInsn(Opcodes.POP);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (name.equals(site.callee()) && descriptor.equals("()Z") && opcode == Opcodes.INVOKEVIRTUAL) {
                ask();
            } else if (site.place() == HookSite.Place.INSTEAD_OF_VOID_CALL
                    && site.callee().equals(owner + "." + name + descriptor)) {
                ask();
                super.visitInsn(Opcodes.POP);
            } else if (site.callee().equals(owner + "." + name + descriptor) && opcode != Opcodes.INVOKESPECIAL) {
                woven.set(sites.indexOf(site));
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC, socket, guardName(site), withReceiver(owner, descriptor), false);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            }
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
        }

        private void gate() {
            Label open = new Label();
            super.visitVarInsn(Opcodes.ALOAD, 0);
            ask();
            super.visitJumpInsn(Opcodes.IFNE, open);
            super.visitInsn(Opcodes.RETURN);
            super.visitLabel(open);
            super.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
            // The method's first instruction may have a frame of its own.
            super.visitInsn(Opcodes.NOP);
        }

        private void tell(int local) {
            super.visitVarInsn(Opcodes.ALOAD, local);
            ask();
            super.visitInsn(Opcodes.POP);
        }

        private void tellInt() {
            woven.set(sites.indexOf(site));
            super.visitFieldInsn(Opcodes.GETSTATIC, socket, LISTENERS, ARRAY);
            super.visitIntInsn(Opcodes.SIPUSH, sites.indexOf(site));
            super.visitInsn(Opcodes.AALOAD);
            super.visitVarInsn(Opcodes.ALOAD, 0);
            super.visitVarInsn(Opcodes.ILOAD, 1);
            super.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE,
                    Type.getInternalName(ObjIntConsumer.class),
                    "accept",
                    "(Ljava/lang/Object;I)V",
                    true);
        }

        private void ask() {
            woven.set(sites.indexOf(site));
            HookWeaver.this.ask(getDelegate(), sites.indexOf(site));
        }
    }
}
