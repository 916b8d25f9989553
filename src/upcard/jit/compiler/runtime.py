"""What a kernel calls, in LLVM's IR: the functions of `bits`, and the memory for its own arrays."""

# In place of Numba's runtime library. A block holds its count of references, and then the array.
_MEMORY = """
declare noalias ptr @malloc(SIZE)
declare void @free(ptr)

define ptr @NRT_MemInfo_alloc_aligned(i64 %bytes, i32 %alignment) {
  %padded = add i64 %bytes, 80
  %capped = call i64 @llvm.umin.i64(i64 %padded, i64 MOST_BYTES)
  %as_wide_as_a_pointer = inttoptr i64 %capped to ptr
  %size = ptrtoint ptr %as_wide_as_a_pointer to SIZE
  %block = call ptr @malloc(SIZE %size)
  %failed = icmp eq ptr %block, null
  br i1 %failed, label %done, label %count
count:
  store i64 1, ptr %block
  br label %done
done:
  ret ptr %block
}

define ptr @NRT_MemInfo_data_fast(ptr %block) {
  %past = getelementptr i8, ptr %block, i64 72
  %aligned = call ptr @llvm.ptrmask.p0.SIZE(ptr %past, SIZE -64)
  ret ptr %aligned
}

define void @NRT_incref(ptr %block) {
  %is_callers = icmp eq ptr %block, null
  br i1 %is_callers, label %done, label %count
count:
  %before = load i64, ptr %block
  %after = add i64 %before, 1
  store i64 %after, ptr %block
  br label %done
done:
  ret void
}

define void @NRT_decref(ptr %block) {
  %is_callers = icmp eq ptr %block, null
  br i1 %is_callers, label %done, label %count
count:
  %before = load i64, ptr %block
  %after = sub i64 %before, 1
  store i64 %after, ptr %block
  %is_unused = icmp eq i64 %after, 0
  br i1 %is_unused, label %release, label %done
release:
  call void @free(ptr %block)
  br label %done
done:
  ret void
}
"""

_BITS = """
define i64 @lowest_one(i64 %word) {
  %place = call i64 @llvm.cttz.i64(i64 %word, i1 true)
  ret i64 %place
}

define i64 @highest_one(i64 %word) {
  %above = call i64 @llvm.ctlz.i64(i64 %word, i1 true)
  %place = sub i64 63, %above
  ret i64 %place
}

define i64 @dot_bytes(ptr %left, i64 %left_at, ptr %right, i64 %right_at) {
  %left_address = getelementptr i8, ptr %left, i64 %left_at
  %right_address = getelementptr i8, ptr %right, i64 %right_at
  %left_bytes = load <16 x i8>, ptr %left_address, align 1
  %right_bytes = load <16 x i8>, ptr %right_address, align 1
  %left_wide = zext <16 x i8> %left_bytes to <16 x i32>
  %right_wide = zext <16 x i8> %right_bytes to <16 x i32>
  %products = mul <16 x i32> %left_wide, %right_wide
  %sum = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %products)
  %wide_sum = zext i32 %sum to i64
  ret i64 %wide_sum
}

define void @add_looked_up(ptr %sums, ptr %table, i64 %first, ptr %keys, i64 %at) {
  %sums_address = getelementptr i32, ptr %sums, i64 %at
  %keys_address = getelementptr i8, ptr %keys, i64 %at
  %table_address = getelementptr i8, ptr %table, i64 %first
  %first_byte = trunc i64 %first to i8
  %in_one_lane = insertelement <16 x i8> poison, i8 %first_byte, i32 0
  %firsts = shufflevector <16 x i8> %in_one_lane, <16 x i8> poison, <16 x i32> zeroinitializer
  %key_bytes = load <16 x i8>, ptr %keys_address, align 1
  %places = sub <16 x i8> %key_bytes, %firsts
  %entries = load <16 x i8>, ptr %table_address, align 1
  %found = call <16 x i8> @look_up(<16 x i8> %entries, <16 x i8> %places)
  %wide = sext <16 x i8> %found to <16 x i32>
  %before = load <16 x i32>, ptr %sums_address, align 1
  %after = add <16 x i32> %before, %wide
  store <16 x i32> %after, ptr %sums_address, align 1
  ret void
}

; The empty assembly keeps the optimiser from turning the branch into arithmetic.
define i1 @seldom(i1 %condition) {
  br i1 %condition, label %rare, label %done, !prof !{!"branch_weights", i32 1, i32 99}
rare:
  call void asm sideeffect "", ""()
  br label %done
done:
  ret i1 %condition
}
"""

_HIGH_HALF = """
define i64 @high_half(i64 %a, i64 %b) {
  %wide_a = zext i64 %a to i128
  %wide_b = zext i64 %b to i128
  %product = mul i128 %wide_a, %wide_b
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  ret i64 %high
}
"""

# WebAssembly would call a slow library function for a product of 128 bits.
_HIGH_HALF_IN_PARTS = """
define i64 @high_half(i64 %a, i64 %b) {
  %a0 = and i64 %a, 4294967295
  %a1 = lshr i64 %a, 32
  %b0 = and i64 %b, 4294967295
  %b1 = lshr i64 %b, 32
  %p00 = mul i64 %a0, %b0
  %p10 = mul i64 %a1, %b0
  %p01 = mul i64 %a0, %b1
  %p11 = mul i64 %a1, %b1
  %carry = lshr i64 %p00, 32
  %middle = add i64 %p10, %carry
  %middle_low = and i64 %middle, 4294967295
  %middle_high = lshr i64 %middle, 32
  %cross = add i64 %p01, %middle_low
  %cross_high = lshr i64 %cross, 32
  %most = add i64 %p11, %middle_high
  %hidden = call i64 asm "", "=r,0"(i64 %most) ; or the optimiser would join the parts again
  %high = add i64 %hidden, %cross_high
  ret i64 %high
}
"""

# Sixteen look-ups in a table of sixteen bytes, which give 0 for a place outside it.
_LOOK_UP_IN_ONE_STEP = """
define <16 x i8> @look_up(<16 x i8> %table, <16 x i8> %places) {
  %found = call <16 x i8> @INSTRUCTION(<16 x i8> %table, <16 x i8> %places)
  ret <16 x i8> %found
}
"""

_LOOK_UP_ON_X86 = """
define <16 x i8> @look_up(<16 x i8> %table, <16 x i8> %places) {
  %any = call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %table, <16 x i8> %places)
  %is_inside = icmp ult <16 x i8> %places, splat (i8 16)
  %found = select <16 x i1> %is_inside, <16 x i8> %any, <16 x i8> zeroinitializer
  ret <16 x i8> %found
}
"""

_LOOK_UP_ONE_BY_ONE = """
define <16 x i8> @look_up(<16 x i8> %table, <16 x i8> %places) {
start:
  br label %each
each:
  %lane = phi i32 [0, %start], [%next, %each]
  %so_far = phi <16 x i8> [zeroinitializer, %start], [%found, %each]
  %place = extractelement <16 x i8> %places, i32 %lane
  %is_inside = icmp ult i8 %place, 16
  %entry = extractelement <16 x i8> %table, i8 %place
  %value = select i1 %is_inside, i8 %entry, i8 0
  %found = insertelement <16 x i8> %so_far, i8 %value, i32 %lane
  %next = add i32 %lane, 1
  %is_last = icmp eq i32 %next, 16
  br i1 %is_last, label %done, label %each
done:
  ret <16 x i8> %found
}
"""


def runtime_for(triple: str, features: str) -> str:
    """The IR for a processor, which is named as LLVM names it."""
    if triple.startswith("wasm32"):
        look_up = _LOOK_UP_IN_ONE_STEP.replace("INSTRUCTION", "llvm.wasm.swizzle")
        return _memory(32) + _BITS + _HIGH_HALF_IN_PARTS + look_up
    if triple.startswith(("aarch64", "arm64")):
        look_up = _LOOK_UP_IN_ONE_STEP.replace("INSTRUCTION", "llvm.aarch64.neon.tbl1.v16i8")
    elif "+ssse3" in features.split(","):
        look_up = _LOOK_UP_ON_X86
    else:
        look_up = _LOOK_UP_ONE_BY_ONE
    return _memory(64) + _BITS + _HIGH_HALF + look_up


def _memory(pointer_bits: int) -> str:
    return _MEMORY.replace("SIZE", f"i{pointer_bits}").replace(
        "MOST_BYTES", f"{2**pointer_bits - 1}"
    )
