/* Turns on the checks of Microsoft's and LLVM's standard libraries, and has them say what failed. */
#ifdef __cplusplus
extern "C"
#endif
    void
    banrye_library_failed(const char *message);

/* These two are for Visual Studio 2022 17.14 and later. */
#define _MSVC_STL_HARDENING 1
#define _MSVC_STL_DOOM_FUNCTION(message) banrye_library_failed(message)
#if defined(_MSC_VER) && _MSC_VER < 1944
#define _CONTAINER_DEBUG_LEVEL 1
#define _STL_CRT_SECURE_INVALID_PARAMETER(message) banrye_library_failed(message)
#endif

#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST
