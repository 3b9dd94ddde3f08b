// FileAccess on a desktop's own file system.
#pragma once

#include "client/app/services.h"

extern const FileAccess DESKTOP_FILES;
